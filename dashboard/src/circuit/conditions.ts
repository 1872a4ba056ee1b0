import type { Circuit, Condition, StateCounts } from '../api/types';
import type { Look } from '../ui/Badge';
import { count, percent } from '../ui/format';

export const CONDITION_LOOKS: Record<Condition, Look & { counter: keyof StateCounts }> = {
  open: { word: 'Open', tone: 'bad', counter: 'open' },
  'forced-open': { word: 'Forced open', tone: 'manual', counter: 'forcedOpen' },
  'half-open': { word: 'Half-open', tone: 'warning', counter: 'halfOpen' },
  unknown: { word: 'Unknown', tone: 'neutral', counter: 'unknown' },
  'forced-closed': { word: 'Forced closed', tone: 'manual', counter: 'forcedClosed' },
  closed: { word: 'Closed', tone: 'good', counter: 'closed' },
};

/** Worst first. */
export const CONDITIONS = Object.keys(CONDITION_LOOKS) as Condition[];

const FAILING: Look = { word: 'Failing', tone: 'warning' };

/** What a circuit can be shown as, counted as and filtered by. Worst first. */
export const SHOWN_STATES = CONDITIONS.flatMap((state) => [
  ...(state === 'unknown' ? [{ ...FAILING, state: 'failing', counter: 'failing' } as const] : []),
  { ...CONDITION_LOOKS[state], state },
]);

/** The API's filters for one of {@link SHOWN_STATES}. */
export function stateFilter(shown: string | undefined): { state?: Condition; failing?: boolean } {
  return shown === 'failing' || shown === 'closed'
    ? { state: 'closed', failing: shown === 'failing' }
    : { state: shown as Condition | undefined };
}

/** Both are of all calls, so that together they never pass 100%. */
export function sharesOf({ traffic }: Circuit): { failed?: number; rejected?: number } {
  return traffic?.calls
    ? { failed: (100 * traffic.failures) / traffic.calls, rejected: (100 * traffic.rejections) / traffic.calls }
    : {};
}

/** A closed circuit whose calls fail must not look well. */
export function lookOf({ state, failing, drill }: { state: Condition; failing?: boolean; drill?: boolean }): Look {
  const look = failing && state === 'closed' ? FAILING : CONDITION_LOOKS[state];
  const drilled = drill && (look === FAILING || state === 'open' || state === 'half-open');
  return drilled ? { word: `${look.word} in a drill`, tone: 'manual' } : look;
}

export function instanceTotal(instances: StateCounts): number {
  return CONDITIONS.reduce((total, state) => total + instances[CONDITION_LOOKS[state].counter], 0);
}

/** As in "Open on 2 of 12 instances" or "Open on all 12 instances". */
export function describeExtent({ state, instances }: Circuit): string {
  const { word, counter } = CONDITION_LOOKS[state];
  const total = instanceTotal(instances);
  if (instances[counter] < total) {
    return `${word} on ${instances[counter]} of ${count(total, 'instance')}`;
  }
  return total === 1 ? `${word} on its only instance` : `${word} on all ${count(total, 'instance')}`;
}

/** What its state alone would hide, if anything. */
export function describeCaveat({ state, failing, observeOnly, traffic }: Circuit): string | undefined {
  if (observeOnly && (state === 'open' || state === 'half-open')) {
    return 'only observing: nothing is rejected';
  }
  if (failing && traffic?.calls && (state === 'closed' || state === 'forced-closed')) {
    const share = percent((100 * (traffic.failures + traffic.rejections)) / traffic.calls);
    return `${share} of calls ${traffic.rejections > traffic.failures ? 'are rejected' : 'fail'}`;
  }
  return undefined;
}
