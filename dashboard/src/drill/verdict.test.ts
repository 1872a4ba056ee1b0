import { expect, test } from 'vitest';
import { verdictOn } from './verdict';

test.each([
  [0, 0, 0, 'No call hit'],
  [5, 0, 0, 'Not needed'],
  [5, 4, 4, 'Yes'],
  [5, 4, 3, 'Not always'],
  [5, 4, 0, 'None ran'],
])('%i hit, %i failed and %i served reads "%s"', (calls, failed, fallbacks, word) => {
  expect(verdictOn({ calls, failed, fallbacks }).word).toBe(word);
});
