import type { Policy, PolicySource } from '../api/types';
import type { SectionSpec } from '../policy/schema';

const DECORATORS: Partial<Record<string, string>> = {
  timeout: 'time limiter',
  breaker: 'circuit breaker',
  retry: 'retry',
  rateLimit: 'rate limiter',
  bulkhead: 'bulkhead',
};

/** What Resilience4j calls the part that a section would steer. */
export function decoratorOf(section: SectionSpec): string {
  return DECORATORS[section.name] ?? 'decorator';
}

/** Whether the circuit's calls run through Resilience4j, with nothing that this section could steer. */
export function lacksDecorator(sources: PolicySource[], section: SectionSpec): boolean {
  return sources.some(({ declared, policy }) => declared && !(section.name in policy));
}

/** The sections for which the service still runs its own Resilience4j numbers, if there are any. */
export function ownNumbers(sources: PolicySource[]): Partial<Policy> | undefined {
  const own = sources.find(({ declared, sections }) => declared && sections.length > 0);
  return own && Object.fromEntries(Object.entries(own.policy).filter(([name]) => own.sections.includes(name)));
}
