import { expect, test } from 'vitest';
import type { Policy } from '../api/types';
import { applyEdits, editsBetween } from './edits';
import { fromYaml, toYaml } from './yamlText';

const POLICY: Policy = {
  name: '007',
  endpoint: '*',
  description: 'No: #1 "true"',
  breaker: { failureRatePercent: 12.5, observeOnly: true, recordExceptions: ['a.B', 'c.D'] },
  retry: { enabled: false, budgetPercent: 'unlimited' },
  timeout: {},
};

test('a policy comes back whole from its YAML, on top of any other', () => {
  const other: Policy = {
    name: 'x',
    endpoint: 'y',
    service: 'z',
    bulkhead: { maxConcurrent: 1 },
    breaker: { probes: 3 },
  };

  expect(applyEdits(other, editsBetween(other, fromYaml(toYaml(POLICY))))).toEqual(POLICY);
});

test.each([
  ['breaker: { windowCals: 5 }', 'breaker.windowCals is not a field'],
  ['breaker: { observeOnly: yes }', 'breaker.observeOnly must be true or false'],
  ['breaker:', 'breaker must be a map'],
  ['service: 007', 'service must be text'],
  ['name: a\nname: b', 'line 2'],
  ['', 'A policy is a map'],
  ['name: a\nendpoint: *', 'On line 2, a value that starts with * needs quotes. Write endpoint: "*"'],
  ['endpoint: */charge', 'Write endpoint: "*/charge"'],
  ['service: @home', 'Write service: "@home"'],
  ['name: a\n---\nname: b', 'On line 2, a second document starts'],
  ['description: One\nand two\nname: a', 'On line 2, this is not "field: value". For a description of several lines'],
  ['name: a\ndescription: One\nand two', 'On line 3, this is not "field: value"'],
  ['description: Note: slow', 'Write description: "Note: slow"'],
  ['name:a\nendpoint: b', 'On line 1, a space must follow the colon. Write name: a'],
  ['name:\u00a0a\nendpoint: b', 'On line 1, this has a no-break space'],
  ['```yaml\nname: a\n```', 'On line 1, this is a code fence'],
  ['breaker:\n\tprobes: 1', 'On line 2, this is indented with a tab'],
  ['breaker:\n  probes: 1\n openFor: 1s', 'On line 3, the indentation is uneven'],
  ['breaker:\n  probes: 1\n    openFor: 1s', 'On line 2, the next line is indented under'],
  ['name: "a\nendpoint: b', 'Add the closing quote'],
  ['breaker: { probes: 1\nname: a', 'Add the closing bracket'],
])('%j is refused', (text, words) => {
  expect(() => fromYaml(text)).toThrow(words);
});

test('document markers around one policy are no second document', () => {
  expect(fromYaml('---\nname: a\n---\n')).toEqual({ name: 'a' });
});
