import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import type { Comparison, Side } from '../api/types';
import { ComparisonTable } from './ComparisonTable';

const WELL: Side = {
  instances: 2,
  calls: 900,
  failures: 0,
  rejections: 0,
  rejectedRateLimit: 0,
  overRateLimit: 0,
  trips: 0,
};

function draw(canary: Partial<Side>): string {
  const comparison: Partial<Comparison> = {
    live: WELL,
    canary: { ...WELL, ...canary },
    summary: '',
    canaryInstances: [],
  };
  return renderToStaticMarkup(<ComparisonTable comparison={comparison as Comparison} />);
}

test('a side says what its rate limit rejected, or would have', () => {
  expect(draw({ rejections: 50, rejectedRateLimit: 40 })).toContain('rate limit rejected 40 calls');
  expect(draw({ overRateLimit: 7 })).toContain('would have rejected or delayed 7 attempts');
  expect(draw({ rejections: 50 })).not.toContain('rate limit');
});
