import { expect, test } from 'vitest';
import type { Point } from '../api/types';
import { fleetCeiling, rateLimitFigure, showsRateLimit } from './rateLimitFigure';

const CALM: Point = {
  time: '2026-01-01T00:00:00Z',
  seconds: 5,
  successes: 8,
  failures: 1,
  ignored: 0,
  rejectedOpen: 4,
  rejectedForced: 0,
  rejectedBulkhead: 0,
  rejectedTimeout: 0,
  rejectedRateLimit: 0,
  overRateLimit: 0,
  retries: 1,
  timeouts: 0,
  fallbacks: 0,
  hedges: 0,
  hedgeWins: 0,
  drillFailures: 0,
  drillRejections: 0,
  peakConcurrency: 1,
};

test('the chart is shown for a limit in force, and for one that was met and has since gone', () => {
  expect(showsRateLimit({ calls: 5 }, [])).toBe(true);
  expect(showsRateLimit(undefined, [CALM, { ...CALM, overRateLimit: 0.2 }])).toBe(true);
  expect(showsRateLimit(undefined, [{ ...CALM, rejectedRateLimit: 3 }])).toBe(true);
  expect(showsRateLimit({ calls: 5, enabled: false }, [CALM])).toBe(false);
});

test('only a limit for the fleet has a line, which is by the second', () => {
  expect(fleetCeiling({ calls: 600, per: '1m', scope: 'fleet' })).toBe(10);
  expect(fleetCeiling({ calls: 600 })).toBeUndefined();
});

test('retries count as let through, and calls that a breaker rejected do not', () => {
  const point = { ...CALM, rejectedRateLimit: 3, overRateLimit: 2 };

  expect(rateLimitFigure(12).lines.map((line) => line.of(point))).toEqual([10, 3, 2, 12]);
});
