import type { Override, OverrideAction } from '../api/types';

export interface Scope {
  endpoint: string;
  service?: string;
  instance?: string;
}

/** A reset is ordered like an override, but is over at once. */
export type Order = OverrideAction | 'reset';

export const ACTION_LABELS: Record<Order, string> = {
  'force-open': 'Force open',
  'force-close': 'Force close',
  'no-retries': 'No retries',
  reset: 'Reset',
};

export const ORDERS = Object.keys(ACTION_LABELS) as Order[];

/** The lengths of time that the dialogs offer. */
export const SPANS = [
  { value: '5m', label: '5 minutes' },
  { value: '30m', label: '30 minutes' },
  { value: '1h', label: '1 hour' },
  { value: '4h', label: '4 hours' },
  { value: '24h', label: '24 hours' },
];

export function overrideLabel({ action, percent }: Override): string {
  return percent === undefined ? ACTION_LABELS[action] : `${ACTION_LABELS[action]} ${percent}%`;
}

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

/** How many other overrides a notice names. */
export const MOST_NAMED = 5;

export function describeUnlifted(forceOpen: Override): string {
  return `A reset does not lift the ${describeOrder(forceOpen)}. Release it to let its calls through.`;
}
