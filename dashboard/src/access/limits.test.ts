import { expect, test } from 'vitest';
import { allowsOverride, allowsPolicy } from './limits';

const TEAM = { services: ['cards'], dependencies: ['payments'] };

test.each([
  ['payments/*', undefined, true, true],
  ['payments:8081/GET', undefined, true, true],
  ['payments/charge', 'checkout', true, false],
  ['payments*', undefined, false, false],
  ['ledger/*', 'cards', true, true],
  ['ledger/*', undefined, false, false],
])('a team and %s in %s: override %s, policy %s', (endpoint, service, override, policy) => {
  expect([allowsOverride(TEAM, { endpoint, service }), allowsPolicy(TEAM, { endpoint, service })]).toEqual([
    override,
    policy,
  ]);
});
