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
  'inject-failure': 'Inject failures',
  'inject-delay': 'Inject a delay',
  reset: 'Reset',
};

export const ORDERS = Object.keys(ACTION_LABELS) as Order[];

export function isDrill(action: Order | undefined): boolean {
  return action === 'inject-failure' || action === 'inject-delay';
}

export function takesShare(action: Order): boolean {
  return action === 'force-open' || isDrill(action);
}

/** As it would be typed. */
export function delayText(millis: number | undefined): string {
  if (millis === undefined) {
    return '';
  }
  return millis % 1000 === 0 ? `${millis / 1000}s` : `${millis}ms`;
}

/** The lengths of time that the dialogs offer. */
export const SPANS = [
  { value: '5m', label: '5 minutes' },
  { value: '30m', label: '30 minutes' },
  { value: '1h', label: '1 hour' },
  { value: '4h', label: '4 hours' },
  { value: '24h', label: '24 hours' },
];

export function overrideLabel({ action, percent }: Pick<Override, 'action' | 'percent'>): string {
  return percent === undefined ? ACTION_LABELS[action] : `${ACTION_LABELS[action]} ${percent}%`;
}

export function describeScope({ endpoint, service, instance }: Scope): string {
  const callers = service ?? 'all services';
  return instance ? `${endpoint} for instance ${instance} of ${callers}` : `${endpoint} for ${callers}`;
}

/** As in "25% force-open on payments/* for all services". */
export function describeOrder(
  order: Scope & { action?: OverrideAction; percent?: number; delayMillis?: number },
): string {
  const share = order.percent === undefined ? '' : `${order.percent}% `;
  const nouns: Partial<Record<string, string>> = {
    'no-retries': 'ban on retries',
    'inject-failure': 'drill with failures',
    'inject-delay': `drill with a delay of ${delayText(order.delayMillis)}`,
  };
  const noun = nouns[order.action ?? ''] ?? order.action ?? 'override';
  return `${share}${noun} on ${describeScope(order)}`;
}

/** How many other overrides a notice names. */
export const MOST_NAMED = 5;

export function describeUnlifted(forceOpen: Override): string {
  return `A reset does not lift the ${describeOrder(forceOpen)}. Release it to let its calls through.`;
}
