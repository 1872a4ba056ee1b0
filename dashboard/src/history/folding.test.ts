import { expect, test } from 'vitest';
import type { TimelineEvent } from '../api/types';
import { fold } from './folding';

function trip(second: number, instance: string): TimelineEvent {
  return {
    id: second,
    type: 'transition',
    time: new Date(second * 1000).toISOString(),
    service: 's',
    endpoint: 'e',
    to: 'open',
    instance,
  };
}

test('instances that trip together share a row, but not across a change, a pause or a second trip', () => {
  const edit: TimelineEvent = { id: 95, type: 'policy-updated', time: new Date(95_000).toISOString() };

  const rows = fold([trip(100, 'a'), trip(99, 'b'), trip(98, 'a'), edit, trip(94, 'c'), trip(10, 'd')]);

  expect(rows.map(({ instances }) => [...instances].join())).toEqual(['a,b', 'a', '', 'c', 'd']);
});

test('a decision of the fleet keeps a row of its own among the trips of instances', () => {
  const fleet = { ...trip(99, ''), instance: undefined };

  const rows = fold([trip(100, 'a'), fleet, trip(98, 'b')]);

  expect(rows.map(({ event, instances }) => [event.id, [...instances]])).toEqual([
    [100, ['a', 'b']],
    [99, []],
  ]);
});
