import { expect, test } from 'vitest';
import type { Policy } from '../api/types';
import { differences } from './differences';
import { SECTIONS } from './schema';
import { describePolicy, summarize } from './summaries';
import { fromYaml } from './yamlText';

test('the sentence fills in defaults, and says what is switched off', () => {
  const policy = {
    name: 'p',
    endpoint: 'payments/*',
    timeout: { perAttempt: '2s' },
    breaker: { failureRatePercent: 40 },
    retry: { enabled: false },
  };

  expect(describePolicy(policy)).toBe(
    'Calls from any service to payments/* time out after 2s an attempt, are rejected for 30s once 40% of the last 20 fail, and have no retry.',
  );
});

function summary(name: string, sections: Partial<Policy>): string | undefined {
  const section = SECTIONS.find((candidate) => candidate.name === name);
  return section && summarize({ name: 'p', endpoint: '*', ...sections }, section);
}

test.each<[Policy['rateLimit'], string]>([
  [{ calls: 100, scope: 'fleet' }, '100 calls a second for the fleet'],
  [{ calls: 1, per: '60s' }, '1 call a minute for each instance'],
  [
    { calls: 5000, per: '10s', shared: true, burst: 1, maxWait: '2s' },
    '5,000 calls every 10s for each instance, shared, 1 at once, wait up to 2s',
  ],
  [{ calls: 9, per: '1h', maxWait: '2s', observeOnly: true }, '9 calls an hour for each instance, observe only'],
  [{}, '? calls a second for each instance'],
  [{ enabled: false }, 'Off'],
])('the rate limit %j reads "%s"', (rateLimit, words) => {
  expect(summary('rateLimit', { rateLimit })).toBe(words);
});

test('a breaker says so if the fleet judges its calls', () => {
  expect(summary('breaker', { breaker: { scope: 'fleet' } })).toBe('50% of 20 calls across the fleet, open for 30s');
  expect(summary('breaker', { breaker: {} })).toBe('50% of 20 calls, open for 30s');
});

test.each<[Partial<Policy>, string]>([
  [
    { rateLimit: { calls: 100, scope: 'fleet', shared: true, maxWait: '1s' } },
    'are limited to 100 calls a second for the fleet, all endpoints together, waiting up to 1s for a turn',
  ],
  [
    { rateLimit: { calls: 5, observeOnly: true } },
    'are counted, but never rejected, above 5 calls a second for each instance',
  ],
  [{ rateLimit: { enabled: false } }, 'have no rate limit'],
  [
    { breaker: { scope: 'fleet' } },
    'are rejected for 30s once 50% of the last 20 fail in one instance or across the fleet',
  ],
])('under %j, calls %s', (sections, effect) => {
  expect(describePolicy({ name: 'p', endpoint: 'a/*', ...sections })).toBe(`Calls from any service to a/* ${effect}.`);
});

test('a rate limit and a scope that are typed as YAML show in the difference', () => {
  const typed = fromYaml('breaker: {scope: fleet}\nrateLimit: {calls: 100}');

  expect(differences({ breaker: {} }, typed)).toEqual([
    'breaker.scope: unset → fleet',
    'rateLimit: unset → on',
    'rateLimit.calls: unset → 100',
  ]);
});
