import { expect } from '@playwright/test';
import type { Reply } from '../support/Api';
import { test as base } from '../support/fixtures';
import { health } from '../support/observations';
import { Server } from '../support/Server';

const SMALL_HEAP = { JAVA_TOOL_OPTIONS: '-Xmx256m -XX:+ExitOnOutOfMemoryError' };

/** The server is shared, has a heap of 256 MB, and must be healthy after each test. */
export const test = base.extend<{ capped: Server }, { sharedCapped: Server }>({
  sharedCapped: [
    async ({ workerCleanup }, use) => use(await Server.launch(workerCleanup, SMALL_HEAP)),
    { scope: 'worker' },
  ],
  capped: async ({ sharedCapped: server }, use) => {
    await use(server);
    expect(server.program?.output).not.toMatch(/java.lang.OutOfMemoryError|ERROR/);
    expect(await health(server, 'ready')).toBe(200);
    await server.api.ok('GET', '/circuits');
  },
});

export function expectRefusal(reply: Reply<Record<string, unknown>>, status: number, words: string): void {
  expect(reply.status, JSON.stringify(reply.body)).toBe(status);
  expect(reply.body.detail).toContain(words);
  expect(String(reply.body.detail).length, 'the refusal does not repeat the input').toBeLessThan(500);
}
