import type { Laggard, Rollout } from '../api/types';
import { useStale } from '../live/outage';
import { count } from '../ui/format';

const NAMED_AT_ONCE = 5;

function whyNot({ status, reason }: Laggard): string {
  if (reason) {
    return `${status === 'partial' ? 'runs only a part of it' : 'refused it'}: ${reason}`;
  }
  if (status === 'diverged') {
    return 'is diverged';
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

function Instances({ rollout: { applied, total, waiting } }: { rollout: Rollout }) {
  const stale = useStale();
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

/** Saved is not applied: how many instances run a change, which do not, and which services are out of reach. */
export function Applied({ rollout }: { rollout: Rollout | undefined }) {
  if (!rollout) {
    return <div className="muted">Not yet known where it is applied</div>;
  }
  return (
    <div>
      <Instances rollout={rollout} />
      {rollout.silentServices.length > 0 && (
        <p className="detail warning-text">
          Silent, and may be running without it: {rollout.silentServices.join(', ')}
        </p>
      )}
    </div>
  );
}
