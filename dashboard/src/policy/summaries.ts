import type { Policy } from '../api/types';
import { count } from '../ui/format';
import { modeOf, savedText } from './edits';
import { SECTIONS, type SectionSpec } from './schema';

type Read = (key: string) => string;

function join(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(', ');
}

const SUMMARIES: Partial<Record<string, (read: Read) => string>> = {
  timeout: (read) =>
    join(read('perAttempt') && `${read('perAttempt')} an attempt`, read('total') && `${read('total')} in all`) ||
    'None',
  breaker: (read) =>
    join(
      `${read('failureRatePercent')}% of ${read('windowTime') || `${read('windowCalls')} calls`}`,
      read('slowAfter') && `slow after ${read('slowAfter')}`,
      `open for ${read('openFor')}`,
      read('observeOnly') === 'true' && 'observe only',
    ),
  retry: (read) => join(`${read('maxAttempts')} attempts`, read('backoff')),
  bulkhead: (read) => join(`${read('maxConcurrent')} at once`, read('shared') === 'true' && 'shared'),
};

function reader(policy: Policy, section: SectionSpec): Read {
  return (key) => {
    const field = section.fields.find((candidate) => candidate.key === key);
    return field ? savedText(policy, field) || (field.defaultText ?? '') : '';
  };
}

/** For a section with no wording of its own: the fields that it sets. */
function listFields(policy: Policy, section: SectionSpec): string {
  return join(...section.fields.map((field) => savedText(policy, field) && `${field.key} ${savedText(policy, field)}`));
}

/** Each follows "calls". */
const CLAUSES: Partial<Record<string, (read: Read) => string>> = {
  timeout: (read) => {
    const limits = [
      read('perAttempt') && `${read('perAttempt')} an attempt`,
      read('total') && `${read('total')} in all`,
    ];
    return limits.some(Boolean) ? `time out after ${limits.filter(Boolean).join(' or ')}` : 'have no timeout';
  },
  breaker: (read) => {
    const window = read('windowTime') ? `those in the last ${read('windowTime')}` : `the last ${read('windowCalls')}`;
    const slow = read('slowAfter') && ` or ${read('slowRatePercent')}% take over ${read('slowAfter')}`;
    const effect =
      read('observeOnly') === 'true'
        ? 'are reported as open, but never rejected,'
        : `are rejected for ${read('openFor')}`;
    return `${effect} once ${read('failureRatePercent')}% of ${window} fail${slow}`;
  },
  retry: (read) => `get up to ${count(Number(read('maxAttempts')), 'attempt')} if code marks them idempotent`,
  bulkhead: (read) =>
    `run at most ${read('maxConcurrent') || '?'} at once in each instance${read('shared') === 'true' ? ', all endpoints together' : ''}`,
};

/** What a policy will do, in one sentence. */
export function describePolicy(policy: Policy): string {
  const clauses = SECTIONS.flatMap((section) => {
    const mode = modeOf(policy, section);
    if (mode === 'unset') {
      return [];
    }
    if (mode === 'off') {
      return `have no ${section.name}`;
    }
    return (
      CLAUSES[section.name]?.(reader(policy, section)) ?? join(`have a ${section.name}`, listFields(policy, section))
    );
  });
  const called = policy.endpoint === '*' ? 'any endpoint' : policy.endpoint || '…';
  const effects = clauses.length > 0 ? new Intl.ListFormat('en').format(clauses) : 'are left to broader policies';
  return `Calls from ${policy.service ?? 'any service'} to ${called} ${effects}.`;
}

/** A section in a few words, with its defaults filled in. Undefined if the policy does not set it. */
export function summarize(policy: Policy, section: SectionSpec): string | undefined {
  switch (modeOf(policy, section)) {
    case 'unset':
      return undefined;
    case 'off':
      return 'Off';
    case 'on':
      return SUMMARIES[section.name]?.(reader(policy, section)) ?? (listFields(policy, section) || 'On');
  }
}
