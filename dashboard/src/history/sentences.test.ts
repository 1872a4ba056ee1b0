import { describe, expect, it } from 'vitest';
import type { TimelineEvent } from '../api/types';
import { describeDropped, describeEvent, describePool } from './sentences';

const EVENT = { id: 1, time: '2030-01-01T00:00:00Z', endpoint: 'payments/*' };

function trip(cause: string, counts: { calls: number; failures: number; slowCalls: number }): TimelineEvent {
  const evidence = { ...counts, failureThresholdPercent: 50, exceptions: {}, slowThresholdPercent: 80 };
  return {
    ...EVENT,
    type: 'transition',
    instance: 'a',
    to: 'open',
    cause,
    evidence,
    policy: 'payments',
    policyVersion: 3,
  };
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

describe('a decision of the fleet', () => {
  function decision(cause: string, to: 'open' | 'closed', calls: number, failures: number): TimelineEvent {
    const pool = { instances: 40, contributing: 30, names: ['a', 'b', 'c', 'd', 'e', 'f'] };
    const evidence = { calls, failures, slowCalls: 0, failureThresholdPercent: 50, exceptions: {}, pool };
    return { ...EVENT, type: 'transition', to, cause, evidence, policy: 'payments', policyVersion: 3 };
  }

  it('that opens gives the pooled counts and the instances that were failing', () => {
    const event = decision('failure-rate', 'open', 40, 30);
    expect(describeEvent(event)).toBe(
      'The fleet opened it: 30 of 40 pooled calls failed (75%), threshold 50%, policy payments v3',
    );
    expect(describePool(event)).toBe('30 of 40 instances that made calls were failing: a, b, c, d, e, f and 24 more.');
  });

  it('after trials gives their outcome and who made them', () => {
    expect(describeEvent(decision('trials-failed', 'open', 4, 3))).toMatch(/^The fleet kept it open: 3 of 4 trial/);
    const passed = decision('trials-passed', 'closed', 4, 1);
    expect(describeEvent(passed)).toBe('The fleet closed it: 3 of 4 trial calls succeeded');
    expect(describePool(passed)).toMatch(/^30 of 40 instances made the trials: a, /);
  });

  it('that follows the instances needs no evidence', () => {
    const event: TimelineEvent = { ...EVENT, type: 'transition', to: 'closed', cause: 'instances-closed' };
    expect(describeEvent(event)).toMatch(/^Most instances had closed without the fleet/);
    expect(describePool(event)).toBeUndefined();
  });
});
