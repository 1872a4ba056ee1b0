import { describe, expect, it } from 'vitest';
import type { TimelineEvent } from '../api/types';
import { describeDropped, describeEvent } from './sentences';

const EVENT = { id: 1, time: '2030-01-01T00:00:00Z', endpoint: 'payments/*' };

function trip(cause: string, counts: { calls: number; failures: number; slowCalls: number }): TimelineEvent {
  const evidence = { ...counts, failureThresholdPercent: 50, exceptions: {}, slowThresholdPercent: 80 };
  return { ...EVENT, type: 'transition', to: 'open', cause, evidence, policy: 'payments', policyVersion: 3 };
}

describe('an event', () => {
  it.each([
    ['failure-rate', 20, 10, 3, '10 of 20 calls failed (50%), threshold 50%'],
    ['slow-rate', 21, 1, 17, '17 of 21 calls ran slow (81%), threshold 80%'],
    ['trials-failed', 1, 1, 1, '1 of 1 trial call failed (100%), threshold 50%'],
    ['trials-failed', 5, 1, 4, '4 of 5 trial calls ran slow (80%), threshold 80%'],
  ])('that opens a breaker by %s gives the threshold that was met', (cause, calls, failures, slowCalls, sentence) => {
    expect(describeEvent(trip(cause, { calls, failures, slowCalls }))).toBe(`${sentence}, policy payments v3`);
  });

  it('under a default from code claims no version', () => {
    const event = { ...trip('failure-rate', { calls: 2, failures: 2, slowCalls: 0 }), policyVersion: 0 };
    expect(describeEvent(event)).toMatch(/policy payments \(a default in code\)$/);
  });

  it('that follows dropped transitions gives each cause with its count', () => {
    const event = trip('failure-rate', { calls: 2, failures: 2, slowCalls: 0 });
    expect(describeDropped(event)).toEqual([]);
    expect(describeDropped({ ...event, droppedBefore: { offline: 1, backlogged: 0, overAllowance: 40 } })).toEqual([
      'Dropped 1 earlier transition of this breaker: the agent’s buffer was full while it had no link.',
      'Dropped 40 earlier transitions of this breaker: the instance had used up its allowance of transitions.',
    ]);
  });

  it('that starts an override gives its author, share, scope, expiry and reason', () => {
    const order = { action: 'force-open', percent: 25, service: 'checkout', author: 'ada', reason: 'Drill' } as const;
    expect(describeEvent({ ...EVENT, type: 'override-started', ...order })).toBe(
      'ada started a 25% force-open on payments/* for checkout, with no expiry: “Drill”',
    );
  });

  it('that rolls a policy back names both versions', () => {
    const rollback = { author: 'ada', policy: 'payments', policyVersion: 4, restoredFrom: 2 };
    expect(describeEvent({ ...EVENT, type: 'policy-rolled-back', ...rollback })).toBe(
      'ada restored v2 as policy payments v4',
    );
  });
});
