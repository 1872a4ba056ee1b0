import type { Point, Policy } from '../api/types';
import { millisOf } from '../policy/durations';
import { rate } from '../ui/format';
import type { Figure, Line } from './plot';

const LINES: Line[] = [
  {
    label: 'Let through',
    colour: 'plot-blue',
    of: (point) => point.successes + point.failures + point.ignored + point.retries + point.hedges,
  },
  { label: 'Rejected', colour: 'plot-pink', of: (point) => point.rejectedRateLimit },
  { label: 'Over, but only observed', colour: 'plot-amber', dash: [2, 3], of: (point) => point.overRateLimit },
];

/** Whether a circuit has a rate limit now, or met one in the time that is shown. */
export function showsRateLimit(limit: Policy['rateLimit'], points: Point[]): boolean {
  return (
    (limit !== undefined && limit.enabled !== false) ||
    points.some((point) => point.rejectedRateLimit + point.overRateLimit > 0)
  );
}

/** In attempts a second. The chart adds up the instances, so a limit for each of them has no line on it. */
export function fleetCeiling(limit: Policy['rateLimit']): number | undefined {
  return limit?.calls && limit.enabled !== false && limit.scope === 'fleet'
    ? (1000 * limit.calls) / millisOf(limit.per ?? '1s')
    : undefined;
}

export function rateLimitFigure(ceiling: number | undefined): Figure {
  const limit: Line = { label: 'Fleet limit now', colour: 'plot-grey', dash: [8, 4], of: () => ceiling };
  return { title: 'Rate limit', unit: 'attempts a second', format: rate, lines: ceiling ? [...LINES, limit] : LINES };
}
