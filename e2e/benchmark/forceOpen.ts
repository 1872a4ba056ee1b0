import { setTimeout } from 'node:timers/promises';
import type { Server } from '../support/Server';

interface Caller {
  state(endpoint: string): Promise<string>;
}

/** From the request being sent to the agent having the circuit open. It then releases the order. */
export async function forceOpenMillis(server: Server, agent: Caller, endpoint: string): Promise<number> {
  const start = performance.now();
  const body = { action: 'force-open', endpoint, reason: 'Drill' };
  const { id } = await server.api.ok<{ id: string }>('POST', '/overrides', body);
  while ((await agent.state(endpoint)) !== 'OPEN') {
    await setTimeout(2);
  }
  const millis = performance.now() - start;
  await server.api.ok('DELETE', `/overrides/${id}`);
  return millis;
}

export function medianAndRange(samples: number[]): string {
  const sorted = [...samples].sort((a, b) => a - b);
  const show = (index: number) => Math.round(sorted.at(index) ?? NaN).toLocaleString('en');
  return `${show(sorted.length >> 1)} (${show(0)} to ${show(-1)})`;
}
