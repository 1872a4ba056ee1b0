import type { Circuit } from '../api/types';
import { FleetPool } from '../history/FleetPool';
import { describeTrip } from '../history/sentences';
import { useOverrides } from '../override/useOverrides';
import { count, some } from '../ui/format';
import { RelativeTime, Time } from '../ui/Time';
import { CONDITION_LOOKS, describeCaveat, describeExtent, instanceTotal, lookOf } from './conditions';
import { Exceptions } from './Exceptions';
import { describeBearing, overridesOf } from './overrides';
import { useBreakers } from './useCircuits';

function NextTrial({ circuit: { nextTrialAt, instances } }: { circuit: Circuit }) {
  if (instances.open > 0 && nextTrialAt) {
    return (
      <>
        Next trial <RelativeTime at={nextTrialAt} />.
      </>
    );
  }
  return instances.halfOpen > 0 ? 'The next calls are trials.' : null;
}

/** Names the instances, if it is not all of them. */
function Which({ circuit: { service, endpoint, state, instances } }: { circuit: Circuit }) {
  const breakers = useBreakers({ service, endpoint }, undefined).data?.items ?? [];
  const names = breakers.filter((breaker) => breaker.state === state).map((breaker) => breaker.instance);
  const affected = instances[CONDITION_LOOKS[state].counter];
  return (
    state !== 'closed' && names.length > 0 && affected < instanceTotal(instances) && `: ${some(names, affected, 3)}`
  );
}

/** Why a circuit is not simply closed, and on how many instances. */
export function Diagnosis({ circuit }: { circuit: Circuit }) {
  const overrides = overridesOf(circuit, useOverrides().data ?? []);
  const { since, trip, state, failing, instances } = circuit;
  const caveat = describeCaveat(circuit);
  if (state === 'closed' && !failing && instances.unknown === 0 && overrides.length === 0) {
    return null;
  }
  return (
    <section aria-label="Why" className={`card why stack tight flagged ${lookOf(circuit).tone}`}>
      <h2>
        {describeExtent(circuit)}
        <Which circuit={circuit} />
        {caveat && `, but ${caveat}`}
      </h2>
      <div className="row wraps">
        {trip && <p>{describeTrip(trip)}.</p>}
        <Exceptions counts={trip ? trip.evidence?.exceptions : circuit.traffic?.exceptions} />
      </div>
      {trip && <FleetPool event={trip} />}
      {since && (
        <p className="muted">
          Tripped since <Time at={since} /> (<RelativeTime at={since} />
          ). <NextTrial circuit={circuit} />
        </p>
      )}
      {instances.unknown > 0 && (
        <p>{count(instances.unknown, 'instance')} cannot be reached, and may be running all the same.</p>
      )}
      {overrides.map((override) => (
        <p key={override.id} className="manual-text">
          {describeBearing(circuit, override, overrides)}, by {override.author}: “{override.reason}”
        </p>
      ))}
    </section>
  );
}
