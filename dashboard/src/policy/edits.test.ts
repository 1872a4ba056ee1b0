import { describe, expect, it } from 'vitest';
import { components } from '../../../control-plane/openapi.json';
import type { Policy } from '../api/types';
import { differences } from './differences';
import { applyEdits, type Edits } from './edits';
import { ALL_FIELDS, SECTIONS } from './schema';

const SAVED: Policy = {
  name: 'payments',
  endpoint: 'payments/POST /charge <é>',
  description: ' Two\nlines ',
  breaker: { enabled: true, failureRatePercent: 12.5, openForMax: 'unlimited', recordExceptions: [] },
  retry: { enabled: false, maxAttempts: 5 },
};

function sent(base: Partial<Policy>, edits: Edits): Policy {
  return JSON.parse(JSON.stringify(applyEdits(base, edits))) as Policy;
}

describe('the form', () => {
  it('has an input for every field that the server describes', () => {
    const described = Object.entries(components.schemas.Policy.properties).flatMap(([name, schema]) =>
      'properties' in schema ? Object.keys(schema.properties).map((key) => `${name}.${key}`) : [name],
    );
    const offered = [...ALL_FIELDS.map((field) => field.path), ...SECTIONS.map(({ name }) => `${name}.enabled`)];
    expect(offered.sort()).toEqual(described.sort());
  });

  it('sends what the user did not touch exactly as it came', () => {
    expect(sent(SAVED, {})).toEqual(SAVED);
    expect(sent(SAVED, { 'breaker.openFor': '1m' })).toEqual({
      ...SAVED,
      breaker: { ...SAVED.breaker, openFor: '1m' },
    });
  });

  it('keeps a field that a newer server knows and the form does not', () => {
    const newer = { ...SAVED, retry: { hedgeAfter: '1s', maxAttempts: 2 } };
    expect(sent(newer, { 'retry.maxAttempts': '4' }).retry).toEqual({ hedgeAfter: '1s', maxAttempts: 4 });
  });

  it.each([
    ['budgetPercent', ' 7.5 ', 7.5],
    ['budgetPercent', 'unlimited', 'unlimited'],
    ['budgetMinimum', '0', 0],
    ['maxAttempts', '0x10', '0x10'],
    ['maxAttempts', '1e999', '1e999'],
    ['baseDelay', '30', '30'],
    ['retryExceptions', 'a.B\n\n c.D$E ', ['a.B', 'c.D$E']],
  ])('sends retry.%s typed as %j as %j', (key, text, value) => {
    expect(sent({}, { retry: 'on', [`retry.${key}`]: text }).retry).toEqual({ [key]: value });
  });

  it('tells a flag set to no from one left at its default', () => {
    const base = { bulkhead: { shared: true } };
    expect(sent(base, { 'bulkhead.shared': 'false' }).bulkhead).toEqual({ shared: false });
    expect(sent(base, { 'bulkhead.shared': '' }).bulkhead).toEqual({});
  });

  it('keeps the values of a section that is switched off or on, and drops one that is unset', () => {
    expect(sent(SAVED, { breaker: 'off' }).breaker).toEqual({ ...SAVED.breaker, enabled: false });
    expect(sent(SAVED, { retry: 'on' }).retry).toEqual({ maxAttempts: 5 });
    expect(sent(SAVED, { breaker: 'unset', 'breaker.openFor': '1m' })).not.toHaveProperty('breaker');
  });

  it('keeps an edit to a section that a newer version no longer has', () => {
    expect(sent({}, { 'breaker.openFor': '1m' })).toEqual({ breaker: { openFor: '1m' } });
  });

  it('lists what an edit changes, and nothing else', () => {
    const edited = applyEdits(SAVED, { service: 'checkout', retry: 'on', 'breaker.failureRatePercent': '' });
    expect(differences(SAVED, edited)).toEqual([
      'service: unset → checkout',
      'breaker.failureRatePercent: 12.5 → unset',
      'retry: off → on',
    ]);
  });
});
