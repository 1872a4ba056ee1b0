import { expect, test } from 'vitest';
import { describeSpan } from './wording';

test.each([
  [1000, 'a second'],
  [60_000, 'a minute'],
  [3_600_000, 'an hour'],
  [90_000, 'every 90 s'],
  [300_000, 'every 5 min'],
  [1500, 'every 1,500 ms'],
])('a span of %i ms is given exactly, as "%s"', (millis, words) => {
  expect(describeSpan(millis)).toBe(words);
});
