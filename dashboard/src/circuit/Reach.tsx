import type { Scope } from '../override/wording';
import { count, rate, some } from '../ui/format';
import { describeMiss, useMatch } from './useMatch';

const MOST_NAMED = 6;

/** What a scope matches right now, which shows up a misspelt name or a prefix that is too wide. */
export function Reach({ scope }: { scope: Scope }) {
  const { data: match, error, isPlaceholderData } = useMatch(scope);
  if (scope.endpoint === '' || !match) {
    const waiting = scope.endpoint === '' ? 'Name an endpoint to see what it matches.' : 'Looking for what it matches…';
    return <p className="callout neutral reach muted">{error ? `No preview: ${error.message}` : waiting}</p>;
  }
  if (match.circuitCount === 0) {
    return (
      <p className="callout warning reach" aria-busy={isPlaceholderData}>
        {describeMiss(match)}
      </p>
    );
  }
  return (
    <div className="callout neutral reach" aria-busy={isPlaceholderData}>
      <p>
        <strong>
          Reaches {count(match.serviceCount, 'service')}, {count(match.instances, 'instance')} and about{' '}
          {rate(match.callsPerSecond)} calls a second.
        </strong>
      </p>
      <p>Services: {some(match.services, match.serviceCount, MOST_NAMED)}</p>
      <p>Endpoints: {some(match.endpoints, match.endpointCount, MOST_NAMED)}</p>
    </div>
  );
}
