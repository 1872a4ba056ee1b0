import type { LimitChange } from '../api/types';
import { count, latency, rate, whole } from '../ui/format';
import type { Figure, Line } from './plot';

const PEAK: Line = { label: 'Busiest instance', colour: 'plot-blue', of: (point) => point.peakConcurrency };

export const BASELINE: Line = {
  label: 'Mean with no queue',
  colour: 'plot-grey',
  dash: [8, 4],
  of: (point) => point.baselineMillis,
};

export const ADAPTIVE_BULKHEAD: Figure = {
  title: 'Bulkhead use',
  unit: 'calls at once',
  format: rate,
  lines: [
    PEAK,
    { label: 'Lowest limit', colour: 'plot-amber', of: (point) => point.lowestLimit },
    { label: 'Highest limit', colour: 'plot-grey', dash: [8, 4], of: (point) => point.highestLimit },
  ],
};

export function fixedBulkhead(limit: number | undefined): Figure {
  const ceiling: Line = { label: 'Limit now', colour: 'plot-grey', dash: [8, 4], of: () => limit };
  return { ...ADAPTIVE_BULKHEAD, lines: limit ? [PEAK, ceiling] : [PEAK] };
}

function reasonFor({ cause, successes, overloads, latencyMillis, baselineMillis }: LimitChange): string {
  const measured = `${count(successes, 'call')} took ${latency(latencyMillis)} on average, against ${latency(baselineMillis)} with no queue`;
  switch (cause) {
    case 'queueing':
      return `a queue had formed: ${measured}`;
    case 'no-queue':
      return `there was little queue: ${measured}`;
    case 'overload':
      return `${whole(overloads)} of ${count(successes + overloads, 'call')} timed out or got 429`;
    case 'no-answer':
      return `${count(overloads, 'call')} in a row timed out or got 429`;
    case 'slower-baseline':
      return `fewer calls were no faster, so the dependency now takes ${latency(baselineMillis)} with no queue`;
    case 'faster-baseline':
      return `fewer calls were faster, and took ${latency(baselineMillis)} with no queue`;
    case 'not-reached':
      return 'it had held no call back for a while';
    default:
      return cause;
  }
}

/** Follows the time of the move. */
export function describeLimitChange(change: LimitChange): string {
  const verb = change.to < change.from ? 'fell' : 'rose';
  return `the limit on ${change.instance} ${verb} from ${whole(change.from)} to ${whole(change.to)}, because ${reasonFor(change)}`;
}
