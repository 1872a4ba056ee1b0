import { expect, test } from 'vitest';
import type { SavedPolicy } from '../api/types';
import { type Draft, policyOf, rebased, withEdits, withYaml } from './draft';
import { fromYaml, toYaml } from './yamlText';

const V1: SavedPolicy = {
  name: 'payments',
  endpoint: 'payments/*',
  breaker: { failureRatePercent: 50, openFor: '1m', recordExceptions: [] },
  version: 1,
  revision: 1,
  updatedBy: 'admin',
  updatedAt: '2026-01-01T00:00:00Z',
};
const V2: SavedPolicy = { ...V1, version: 2, breaker: { ...V1.breaker, openFor: '2m' }, retry: { maxAttempts: 2 } };
const UNTOUCHED: Draft = { base: V1, edits: {} };
const TYPED = toYaml(V1).replace('50', '30 # Agreed with the team');
const BROKEN = `${TYPED}timeout: {`;

function expectYamlToMatch(draft: Draft) {
  expect(draft.yaml?.text).toContain('30 # Agreed with the team');
  expect(toYaml(fromYaml(draft.yaml?.text ?? ''))).toBe(toYaml(policyOf(draft)));
}

test('YAML edits only what was changed in it, and its text stays as typed', () => {
  const draft = withYaml(UNTOUCHED, `${TYPED}\n\n  `);

  expect(draft.edits).toEqual({ 'breaker.failureRatePercent': '30' });
  expect(draft.yaml?.text).toBe(`${TYPED}\n\n  `);
});

test("YAML on top of a newer version keeps both people's edits", () => {
  const draft = rebased(withYaml(UNTOUCHED, TYPED), V2);

  expect(policyOf(draft)).toEqual({ ...V2, breaker: { ...V2.breaker, failureRatePercent: 30 } });
  expectYamlToMatch(draft);
});

test('a value that was typed and put back does not undo a newer version', () => {
  expect(policyOf(rebased(withEdits(UNTOUCHED, { 'breaker.openFor': '1m' }), V2))).toEqual(V2);
});

test('an edit in the form goes into the YAML, between its comments', () => {
  const edits = { 'breaker.openFor': '', description: '*\nTwo', retry: 'off', 'retry.retryExceptions': 'a.B c.D' };

  expectYamlToMatch(withEdits(withYaml(UNTOUCHED, TYPED), edits));
});

test('text that cannot be read outlives other changes, and gets them once it is mended', () => {
  const waiting = withEdits(rebased(withYaml(UNTOUCHED, BROKEN), V2), { 'breaker.probes': '7' });
  expect(waiting.yaml).toMatchObject({ text: BROKEN, error: expect.stringContaining('never closed') as string });

  const mended = withYaml(waiting, `${BROKEN} total: 1s }`);

  expect(policyOf(mended)).toEqual({
    ...V2,
    breaker: { ...V2.breaker, failureRatePercent: 30, probes: 7 },
    timeout: { total: '1s' },
  });
  expectYamlToMatch(mended);
});
