import { test as base, expect } from '@playwright/test';
import { Agent } from './Agent';
import { Cleanup } from './Cleanup';
import { Dashboard } from './Dashboard';
import { Server } from './Server';

interface TestFixtures {
  /** Runs when the test ends. */
  cleanup: Cleanup;
  /** Starts an instance that is connected to the shared server and lives until the test ends. */
  startAgent: (service: string, instance: string) => Promise<Agent>;
  /** Not yet signed in. */
  dashboard: Dashboard;
}

interface WorkerFixtures {
  workerCleanup: Cleanup;
  /** Shared between tests, so each must use policy names and dependencies of its own. */
  server: Server;
}

// Playwright reads a fixture's needs from its destructuring pattern, even when there are none.
// eslint-disable-next-line no-empty-pattern
async function withCleanup({}: object, use: (cleanup: Cleanup) => Promise<void>) {
  const cleanup = new Cleanup();
  await use(cleanup);
  await cleanup.run();
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  cleanup: withCleanup,
  workerCleanup: [withCleanup, { scope: 'worker' }],
  server: [async ({ workerCleanup }, use) => use(await Server.launch(workerCleanup)), { scope: 'worker' }],
  startAgent: ({ cleanup, server }, use) =>
    use((service, instance) => Agent.launch(cleanup, server, service, instance)),
  dashboard: ({ page }, use) => use(new Dashboard(page)),

  // Any test with a browser fails on an uncaught error or a breach of the content security policy, in any tab.
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(String(fault.error().stack)));
    await context.addInitScript(() => {
      addEventListener('securitypolicyviolation', (event) => {
        reportError(new Error(`The content security policy's ${event.effectiveDirective} blocked ${event.blockedURI}`));
      });
    });
    await use(context);
    expect(faults, 'errors in the page').toEqual([]);
  },
});

export { expect };
