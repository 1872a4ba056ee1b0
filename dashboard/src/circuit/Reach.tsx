import type { Scope } from '../override/wording';
import { count } from '../ui/format';
import { reaches } from './matching';
import { useCircuits } from './useCircuits';

const MOST_NAMED = 6;

/** What a scope matches right now, which shows up a misspelt name or a prefix that is too wide. */
export function Reach({ scope }: { scope: Scope }) {
  const matched = useCircuits().data?.filter((circuit) => reaches(scope, circuit));
  if (!matched || scope.endpoint === '') {
    return null;
  }
  if (matched.length === 0) {
    return <p className="callout warning">This matches no circuit that is running now. Is the name spelt right?</p>;
  }
  const names = matched.map((circuit) => `${circuit.service} → ${circuit.endpoint}`).sort();
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return (
    <p className="callout neutral">
      <strong>Matches {count(matched.length, 'circuit')} now:</strong> {names.slice(0, MOST_NAMED).join(', ')}
      {rest}.
    </p>
  );
}
