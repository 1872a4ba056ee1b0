import type { Server } from './Server';

export const CHARGE = 'payments/charge';

/** One failure opens it. */
export const HAIR_TRIGGER = { windowCalls: 1, openFor: '1h' };

let edits = 0;

/** Something new for the service's one policy, which is named after it. */
export function nextPolicy(service: string, breaker: object = HAIR_TRIGGER) {
  return { endpoint: 'payments/*', service, breaker, description: `Edit ${++edits}.` };
}

/** Saves a new version of the service's policy, and gives its number. */
export async function edit(server: Server, service: string, breaker?: object): Promise<number> {
  return Number((await server.api.savePolicy(service, nextPolicy(service, breaker))).version);
}

export function forceOpen(server: Server, service: string, endpoint: string, ttl = '1h') {
  const order = { action: 'force-open', service, endpoint, ttl, reason: 'Drill' };
  return server.api.ok<{ id: string; expiresAt: string }>('POST', '/overrides', order);
}

/** As many class names as a list may hold, each as long as it may be: 20 KB. */
export function longestClassNames(prefix: string): string[] {
  return Array.from({ length: 100 }, (_, number) => `a.${prefix}${number}`.padEnd(200, 'x'));
}
