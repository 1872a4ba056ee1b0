import { expect } from '@playwright/test';
import type { Cleanup } from './Cleanup';
import { RECONNECT } from './Member';
import type { Server } from './Server';

/** The status of a probe, or nothing if the server does not answer. */
export function health(server: Server, probe: 'live' | 'ready'): Promise<number | undefined> {
  return fetch(`${server.url}/q/health/${probe}`).then(
    async (response) => {
      await response.arrayBuffer();
      return response.status;
    },
    () => undefined,
  );
}

/** The series is a name with its labels, as /q/metrics writes it. */
export async function metric(server: Server, series: string): Promise<number> {
  const lines = (await (await fetch(`${server.url}/q/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}

export function streams(server: Server): Promise<number> {
  return metric(server, 'fusebox_streams');
}

/** Waits until the server lists exactly these instances of the service, with these statuses. */
export async function expectStatuses(server: Server, service: string, statuses: Record<string, string>) {
  await expect(async () => {
    const agents = await server.api.list<{ instance: string; status: string }>('/agents', { service });
    expect(Object.fromEntries(agents.map(({ instance, status }) => [instance, status]))).toEqual(statuses);
  }).toPass(RECONNECT);
}

/** An instance's transitions, oldest first, each as its endpoint and its new state. */
export async function transitions(server: Server, instance: string): Promise<string[]> {
  const events = await server.api.list<{ endpoint: string; to: string }>('/events', { type: 'transition', instance });
  return events.map(({ endpoint, to }) => `${endpoint} ${to}`).reverse();
}

/** Follows the server-sent events. The first, which names every list, has come by the time that this resolves. */
export async function listen(cleanup: Cleanup, server: Server, token = server.adminToken) {
  const stop = new AbortController();
  cleanup.add(() => stop.abort());
  const headers = { Authorization: `Bearer ${token}` };
  const { body } = await fetch(`${server.url}/api/v1/stream`, { headers, signal: stop.signal });
  const notices = { text: '', ended: false };
  const sink = new WritableStream<string>({
    write(text) {
      notices.text += text;
    },
  });
  void body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(sink)
    .catch(() => undefined)
    .finally(() => (notices.ended = true));
  await expect.poll(() => notices.text).toContain('policies');
  return notices;
}

/** Prints how long it took, and gives the milliseconds. */
export async function timed(what: string, work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  const millis = Math.round(performance.now() - start);
  console.log(`      ${what}: ${millis} ms`);
  return millis;
}
