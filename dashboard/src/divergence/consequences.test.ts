import { expect, test } from 'vitest';
import type { Divergence } from '../api/types';
import { consequences } from './consequences';

const policy = (total: string) => ({ name: 'payments', endpoint: 'payments/*', timeout: { total } });
const divergence: Pick<Divergence, 'policies' | 'overrides'> = {
  policies: [
    { name: 'payments', agents: policy('2s'), database: policy('9s') },
    { name: 'fraud', agents: { name: 'fraud', endpoint: 'fraud/*' } },
  ],
  overrides: [{ id: '1', agents: { id: '1', action: 'force-open', endpoint: 'fraud/*' } }],
};

test('a declaration takes from the agents what only they hold', () => {
  expect(consequences(divergence, 'agents')).toEqual([
    'The force-open on fraud/* for all services ends.',
    'Policy payments changes: timeout.total: 2s → 9s.',
    'Policy fraud is removed.',
  ]);
});

test('an adoption gives it to the database', () => {
  expect(consequences(divergence, 'database')).toEqual([
    'A force-open on fraud/* for all services starts.',
    'Policy payments changes: timeout.total: 9s → 2s.',
    'Policy fraud is added.',
  ]);
});
