import type { OverrideAction } from '../api/types';

export interface Scope {
  endpoint: string;
  service?: string;
  instance?: string;
}

export const ACTION_LABELS: Record<OverrideAction, string> = {
  'force-open': 'Force open',
  'force-close': 'Force close',
  'no-retries': 'No retries',
};

export function describeScope({ endpoint, service, instance }: Scope): string {
  const callers = service ?? 'all services';
  return instance ? `${endpoint} for instance ${instance} of ${callers}` : `${endpoint} for ${callers}`;
}

/** As in "25% force-open on payments/* for all services". */
export function describeOrder(order: Scope & { action?: OverrideAction; percent?: number }): string {
  const share = order.percent === undefined ? '' : `${order.percent}% `;
  const noun = order.action === 'no-retries' ? 'ban on retries' : (order.action ?? 'override');
  return `${share}${noun} on ${describeScope(order)}`;
}
