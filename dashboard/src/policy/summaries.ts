import type { Policy } from '../api/types';
import { count } from '../ui/format';
import { modeOf, savedText } from './edits';
import { describeRate } from './rates';
import { SECTIONS, type SectionSpec } from './schema';

type Read = (key: string) => string;

function join(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(', ');
}

function isFleet(read: Read): boolean {
  return read('scope') === 'fleet';
}

function isAdaptive(read: Read): boolean {
  return read('adaptive') === 'true';
}

function rateOf(read: Read): string {
  return `${describeRate(read('calls'), read('per'))} for ${isFleet(read) ? 'the fleet' : 'each instance'}`;
}

/** An observing limit makes no call wait. */
function waitOf(read: Read): string | false {
  return read('observeOnly') !== 'true' && /[1-9]/.test(read('maxWait')) && read('maxWait');
}

const SUMMARIES: Partial<Record<string, (read: Read) => string>> = {
  timeout: (read) =>
    join(read('perAttempt') && `${read('perAttempt')} an attempt`, read('total') && `${read('total')} in all`) ||
    'None',
  breaker: (read) =>
    join(
      `${read('failureRatePercent')}% of ${read('windowTime') || `${read('windowCalls')} calls`}${isFleet(read) ? ' across the fleet' : ''}`,
      read('slowAfter') && `slow after ${read('slowAfter')}`,
      `open for ${read('openFor')}`,
      read('observeOnly') === 'true' && 'observe only',
    ),
  retry: (read) => join(`${read('maxAttempts')} attempts`, read('backoff')),
  rateLimit: (read) =>
    join(
      rateOf(read),
      read('shared') === 'true' && 'shared',
      read('burst') && `${read('burst')} at once`,
      waitOf(read) && `wait up to ${read('maxWait')}`,
      read('observeOnly') === 'true' && 'observe only',
    ),
  hedge: (read) => join(`up to ${read('extraLoadPercent')}% of calls`, read('after') && `after ${read('after')}`),
  bulkhead: (read) =>
    join(
      isAdaptive(read)
        ? `adaptive, ${read('minConcurrent')} to ${read('maxConcurrent')} at once`
        : `${read('maxConcurrent')} at once`,
      read('shared') === 'true' && 'shared',
    ),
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
    return `${effect} once ${read('failureRatePercent')}% of ${window} fail${slow}${isFleet(read) ? ' in one instance or across the fleet' : ''}`;
  },
  retry: (read) => `get up to ${count(Number(read('maxAttempts')), 'attempt')} if code marks them idempotent`,
  rateLimit: (read) => {
    const limit = `${rateOf(read)}${read('shared') === 'true' ? ', all endpoints together' : ''}`;
    if (read('observeOnly') === 'true') {
      return `are counted, but never rejected, above ${limit}`;
    }
    return `are limited to ${limit}${waitOf(read) ? `, waiting up to ${read('maxWait')} for a turn` : ''}`;
  },
  hedge: (read) =>
    `get a second attempt ${read('after') ? `after ${read('after')}` : 'when slow'} if code allows it, up to ${read('extraLoadPercent')}% of them`,
  bulkhead: (read) =>
    `run at most ${read('maxConcurrent') || '?'} at once in each instance${isAdaptive(read) ? ', and fewer while the dependency has a queue' : ''}${read('shared') === 'true' ? ', all endpoints together' : ''}`,
};

/** What a policy will do, in one sentence. */
export function describePolicy(policy: Policy): string {
  const clauses = SECTIONS.flatMap((section) => {
    const mode = modeOf(policy, section);
    if (mode === 'unset') {
      return [];
    }
    if (mode === 'off') {
      return `have no ${section.label.toLowerCase()}`;
    }
    return (
      CLAUSES[section.name]?.(reader(policy, section)) ??
      join(`have a ${section.label.toLowerCase()}`, listFields(policy, section))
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
