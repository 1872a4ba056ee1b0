import type { Circuit, Override } from '../api/types';
import { describeTrip } from '../history/sentences';
import { describeOrder } from '../override/wording';
import { RelativeTime, Time } from '../ui/Time';

function NextTrial({ circuit: { nextTrialAt, instances } }: { circuit: Circuit }) {
  if (instances.open > 0 && nextTrialAt) {
    return (
      <>
        {' '}
        Next trial <RelativeTime at={nextTrialAt} />.
      </>
    );
  }
  return instances.halfOpen > 0 ? ' The next calls are trials.' : null;
}

/** Why a circuit is not simply closed. */
export function Explanation({ circuit, overrides }: { circuit: Circuit; overrides: Override[] }) {
  const { since, trip, state, overrideIdsInForce } = circuit;
  return (
    <>
      {trip && <p className="detail evidence">{describeTrip(trip)}.</p>}
      {since && (
        <p className="detail">
          Tripped since <Time at={since} /> (<RelativeTime at={since} />
          ).
          <NextTrial circuit={circuit} />
        </p>
      )}
      {state === 'unknown' && <p className="detail">No instance of this service can be reached.</p>}
      {overrides.map((override) => (
        <p key={override.id} className="detail manual-text">
          {overrideIdsInForce.includes(override.id) ? 'In force' : 'Matched by'}: {describeOrder(override)}.
        </p>
      ))}
    </>
  );
}
