import { sentenceCase } from '../ui/format';

/** Shown at once, like any field that has a saved value. The others are under "More". */
export const COMMON_FIELDS = new Set([
  'timeout.perAttempt',
  'timeout.total',
  'breaker.failureRatePercent',
  'breaker.windowCalls',
  'breaker.minimumCalls',
  'breaker.openFor',
  'breaker.scope',
  'retry.maxAttempts',
  'retry.backoff',
  'retry.baseDelay',
  'rateLimit.calls',
  'rateLimit.per',
  'rateLimit.scope',
  'rateLimit.maxWait',
  'bulkhead.maxConcurrent',
  'bulkhead.adaptive',
  'bulkhead.maxWait',
  'hedge.extraLoadPercent',
  'hedge.after',
]);

/** Only for the fields whose names do not read well by themselves. */
const LABELS: Partial<Record<string, string>> = {
  'breaker.failureRatePercent': 'Failure threshold (%)',
  'breaker.slowRatePercent': 'Slow-call threshold (%)',
  'breaker.windowCalls': 'Window (calls)',
  'breaker.windowTime': 'Window (time)',
  'breaker.windowIdle': 'Empty an idle window after',
  'breaker.openFor': 'Cool-down',
  'breaker.openForMax': 'Longest cool-down',
  'breaker.openForMultiplier': 'Cool-down multiplier',
  'breaker.openForJitterPercent': 'Cool-down jitter (%)',
  'breaker.probes': 'Trial calls',
  'breaker.probeTimeout': 'Trial timeout',
  'hedge.after': 'Second attempt after',
  'rateLimit.maxWait': 'Longest wait for a turn',
};

/** By default, `budgetPercent` reads "Budget (%)". */
export function labelOf(path: string): string {
  const words = path
    .replace(/.*\./, '')
    .replace(/Percent$/, ' (%)')
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return LABELS[path] ?? sentenceCase(words);
}
