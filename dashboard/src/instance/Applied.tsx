import type { Laggard, Rollout } from '../api/types';
import { useStale } from '../live/outage';
import { count } from '../ui/format';

const NAMED_AT_ONCE = 5;

function whyNot({ status, reason }: Laggard): string {
  if (reason) {
    return `refused it: ${reason}`;
  }
  return status === 'unreachable' ? 'is unreachable' : 'has not confirmed it yet';
}

function Laggards({ laggards }: { laggards: Laggard[] }) {
  return (
    <ul className="detail">
      {laggards.map((laggard, index) => (
        <li key={index}>
          {laggard.instance} of {laggard.service} {whyNot(laggard)}
        </li>
      ))}
    </ul>
  );
}

/** Saved is not applied: how many instances run a change, and which do not. */
export function Applied({ rollout }: { rollout: Rollout | undefined }) {
  const stale = useStale();
  if (!rollout) {
    return <div className="muted">Not yet known where it is applied</div>;
  }
  const { applied, total, waiting } = rollout;
  if (total === 0) {
    return <div className="muted">No running instance to apply it to</div>;
  }
  const colour = applied === total ? 'good-text' : 'warning-text';
  const others = total - applied - NAMED_AT_ONCE;
  return (
    <div>
      <span className={`unbroken ${stale ? 'muted' : colour}`}>
        {stale ? 'Was applied' : 'Applied'} on {applied} of {count(total, 'instance')}
      </span>
      {waiting.length > 0 && <Laggards laggards={waiting.slice(0, NAMED_AT_ONCE)} />}
      {others > 0 && (
        <details>
          <summary>{others} more</summary>
          <Laggards laggards={waiting.slice(NAMED_AT_ONCE)} />
          {waiting.length < total - applied && <p className="detail">The rest are on the Instances page.</p>}
        </details>
      )}
    </div>
  );
}
