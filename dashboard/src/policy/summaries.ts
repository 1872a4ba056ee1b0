import type { Policy } from '../api/types';
import { modeOf, savedText } from './edits';
import { ALL_FIELDS, type SectionSpec } from './schema';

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

/** A section in a few words, with its defaults filled in. Undefined if the policy does not set it. */
export function summarize(policy: Policy, section: SectionSpec): string | undefined {
  const read: Read = (key) => {
    const field = ALL_FIELDS.find(({ path }) => path === `${section.name}.${key}`);
    return field ? savedText(policy, field) || (field.defaultText ?? '') : '';
  };
  switch (modeOf(policy, section)) {
    case 'unset':
      return undefined;
    case 'off':
      return 'Off';
    case 'on':
      return SUMMARIES[section.name]?.(read) ?? 'On';
  }
}
