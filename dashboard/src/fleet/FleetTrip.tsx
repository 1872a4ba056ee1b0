import type { Circuit } from '../api/types';
import { describePool, describeTrip, isFleetDecision } from '../history/sentences';

/** How many lines an incident's card has for its circuits. */
const LINES = 3;

export function fleetTripOf({ trip }: Circuit) {
  return trip && isFleetDecision(trip) ? trip : undefined;
}

/** Why the fleet opened one of an incident's circuits, in the lines that the circuits leave free. */
export function FleetTrip({ circuits }: { circuits: Circuit[] }) {
  const [trip] = circuits.flatMap((circuit) => fleetTripOf(circuit) ?? []);
  if (!trip) {
    return null;
  }
  const which = circuits.length > 1 ? `${trip.service ?? ''} → ${trip.endpoint ?? ''}: ` : '';
  return [`${which}${describeTrip(trip)}.`, describePool(trip)].slice(0, Math.max(0, LINES - circuits.length)).map(
    (sentence) =>
      sentence && (
        <p key={sentence} className="detail clipped fleet-trip" title={sentence}>
          {sentence}
        </p>
      ),
  );
}
