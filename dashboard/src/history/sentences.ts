import type { TimelineEvent } from '../api/types';
import { describeOrder, describeScope } from '../override/wording';
import { clockTime } from '../ui/clock';
import { count, percent, some, whole } from '../ui/format';

export function policyLabel(name: string, version: number | undefined): string {
  return version ? `${name} v${version}` : `${name} (a default in code)`;
}

const INSTANCES_NAMED = 8;

/** Whether a service's instances made this transition together, on their pooled calls. */
export function isFleetDecision({ type, instance }: TimelineEvent): boolean {
  return type === 'transition' && instance === undefined;
}

/** Which instances were behind a decision of the fleet. */
export function describePool({ cause, evidence }: TimelineEvent): string | undefined {
  if (!evidence?.pool) {
    return undefined;
  }
  const { instances, contributing, names } = evidence.pool;
  const who = `${whole(contributing)} of ${count(instances, 'instance')}`;
  const named = names.length > 0 ? `: ${some(names, contributing, INSTANCES_NAMED)}` : '';
  if (cause?.startsWith('trials-')) {
    return `${who} made the trials${named}.`;
  }
  return `${who} that made calls ${contributing === 1 ? 'was' : 'were'} ${cause === 'slow-rate' ? 'slow' : 'failing'}${named}.`;
}

/** Why a breaker opened: the counts, the threshold that they met, and the policy that set it. */
export function describeTrip(event: TimelineEvent): string {
  const why = event.cause === 'by-service' ? 'The service itself opened it' : describeCounts(event);
  const counts = event.drill ? `${why}, in a drill` : why;
  if (!isFleetDecision(event)) {
    return counts;
  }
  return `The fleet ${event.cause === 'trials-failed' ? 'kept it open' : 'opened it'}: ${counts}`;
}

function describeCounts({ cause, evidence, policy, policyVersion }: TimelineEvent): string {
  const parts: string[] = [];
  if (evidence && evidence.calls > 0) {
    const { calls, failures, slowCalls, failureThresholdPercent, slowThresholdPercent } = evidence;
    const trials = cause === 'trials-failed';
    const tooSlow = trials ? failures * 100 < failureThresholdPercent * calls && slowCalls > 0 : cause === 'slow-rate';
    const bad = tooSlow ? slowCalls : failures;
    const verb = tooSlow ? 'ran slow' : 'failed';
    const noun = trials ? 'trial call' : evidence.pool ? 'pooled call' : 'call';
    parts.push(`${bad} of ${count(calls, noun)} ${verb} (${percent((100 * bad) / calls)})`);
    parts.push(`threshold ${tooSlow ? (slowThresholdPercent ?? 100) : failureThresholdPercent}%`);
  }
  if (policy) {
    parts.push(`policy ${policyLabel(policy, policyVersion)}`);
  }
  return parts.join(', ');
}

const CAUSES: Partial<Record<string, string>> = {
  'cool-down-ended': 'The cool-down ended, so trial calls may start',
  'trials-passed': 'The trial calls passed',
  'force-open-ended': 'The force-open ended, so trial calls may start',
  reset: 'An operator reset the breaker',
  'by-service': 'The service itself changed it',
  'breaker-removed': 'Its policy no longer has a breaker',
  'instances-closed': 'Most instances had closed without the fleet, as they do after a reset, so the fleet closed it',
};

function describeTransition(event: TimelineEvent): string {
  if (event.to === 'open') {
    return describeTrip(event);
  }
  if (event.cause === 'trials-passed' && event.evidence?.pool) {
    const { calls, failures } = event.evidence;
    return `The fleet closed it: ${whole(calls - failures)} of ${count(calls, 'trial call')} succeeded`;
  }
  return CAUSES[event.cause ?? ''] ?? `It was ${event.from ?? 'in another state'} before`;
}

const DROP_CAUSES = [
  ['offline', 'the agent’s buffer was full while it had no link'],
  ['backlogged', 'they came faster than the control plane stored them'],
  ['overAllowance', 'the instance had used up its allowance of transitions'],
] as const;

/** A sentence for each cause of the transitions that are missing just before this one. */
export function describeDropped({ droppedBefore }: TimelineEvent): string[] {
  return DROP_CAUSES.flatMap(([cause, why]) => {
    const missing = droppedBefore?.[cause] ?? 0;
    return missing > 0 ? [`Dropped ${count(missing, 'earlier transition')} of this breaker: ${why}.`] : [];
  });
}

function until({ expiresAt }: TimelineEvent): string {
  return expiresAt ? `until ${clockTime(expiresAt)}` : 'with no expiry';
}

/** Whether it changed a policy, or a draft of one that is being tried. */
export function isEdit({ type }: TimelineEvent): boolean {
  return /^(policy|shadow|canary)-/.test(type);
}

export function describeEvent(event: TimelineEvent): string {
  const author = event.author ?? 'Someone';
  const policy = policyLabel(event.policy ?? '', event.policyVersion);
  const scoped = { ...event, endpoint: event.endpoint ?? '*' };
  const order = describeOrder(scoped);
  const reason = event.reason ? `: “${event.reason}”` : '';
  const request = `change ${event.changeRequest ?? ''}${reason}`;
  switch (event.type) {
    case 'transition':
      return describeTransition(event) + (event.drill && event.to !== 'open' ? ', after a drill' : '');
    case 'policy-created':
      return `${author} created policy ${policy}`;
    case 'policy-updated':
      return `${author} saved policy ${policy}`;
    case 'policy-rolled-back':
      return `${author} restored v${event.restoredFrom ?? '?'} as policy ${policy}`;
    case 'policy-deleted':
      return `${author} deleted policy ${event.policy ?? ''}`;
    case 'shadow-started':
      return `${author} started a shadow of ${policy}`;
    case 'shadow-promoted':
      return `${author} promoted the shadow of ${policy}`;
    case 'shadow-aborted':
      return `${author} discarded the shadow of ${policy}${reason}`;
    case 'canary-started':
      return `${author} started a canary of ${policy} on ${event.percent ?? 100}%${reason}`;
    case 'canary-changed':
      return `${author} changed the canary of ${policy} to ${event.percent ?? 100}%${reason}`;
    case 'canary-promoted':
      return `${author} promoted the canary of ${policy}`;
    case 'canary-aborted':
      return `${event.author ?? 'Fusebox'} aborted the canary of ${policy}${reason}`;
    case 'change-requested':
      return `${author} asked for approval of ${request}`;
    case 'change-approved':
      return `${author} approved ${request}`;
    case 'change-rejected':
      return `${event.author ?? 'Fusebox'} rejected ${request}`;
    case 'override-started':
      return `${author} started a ${order}, ${until(event)}${reason}`;
    case 'override-changed':
      return `${author} changed the ${order}, now ${until(event)}${reason}`;
    case 'override-released':
      return `${author} released the ${order}${reason}`;
    case 'override-expired':
      return `The ${order} expired`;
    case 'reset':
      return `${author} reset the breakers of ${describeScope(scoped)}${reason}`;
    case 'token-created':
      return `${author} made the token ${event.token ?? ''}`;
    case 'token-confirmed':
      return `${author} confirmed the restored token ${event.token ?? ''}`;
    case 'token-revoked':
      return `${event.author ?? 'Fusebox'} revoked the token ${event.token ?? ''}`;
    case 'target-added':
      return `${author} added the notification target ${event.target ?? ''}`;
    case 'target-confirmed':
      return `${author} confirmed the restored notification target ${event.target ?? ''}`;
    case 'target-removed':
      return `${author} removed the notification target ${event.target ?? ''}`;
    case 'divergence-found':
      return 'Agents were found to hold a revision that this database never issued';
    case 'truth-declared':
      return `${author} declared this database the truth`;
    case 'changes-lost':
      return `${event.service ?? ''} returned after the declaration, and gave up what it held of: ${event.reason ?? ''}`;
    case 'service-dismissed':
      return `${author} dismissed the silent service ${event.service ?? ''}`;
  }
}
