import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { Agent } from '../support/Agent';
import { expect, test } from '../support/fixtures';
import { postgresUrl } from '../support/postgres';
import { Server } from '../support/Server';

const ENDPOINT = 'ledger/post';
const MINUTES = { timeout: 180_000 };

test('a quiet circuit that fails and cannot open is told of once, by two replicas and over a restart', async ({
  cleanup,
  page,
  dashboard,
}) => {
  test.slow();
  const first = await Server.launch(cleanup);
  const second = await Server.launch(cleanup, {
    FUSEBOX_DB_URL: postgresUrl(first.dataDirectory),
    FUSEBOX_ADMIN_TOKEN: first.adminToken,
    FUSEBOX_AGENT_TOKEN: first.agentToken,
  });
  const received: unknown[] = [];
  const receiver = createServer((request, response) => {
    void json(request).then((message) => {
      received.push(message);
      response.end();
    });
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  cleanup.add(() => receiver.close().closeAllConnections());
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  await first.api.ok('POST', '/notification-targets', { name: 'pager', format: 'json', url });
  await first.api.savePolicy('ledger', { endpoint: 'ledger/*', breaker: { windowTime: '10s', minimumCalls: 10 } });

  const agent = await Agent.launch(cleanup, first, 'billing', 'billing-1');
  const dependency = { broken: true, called: true };
  const calls = (async () => {
    while (dependency.called) {
      await (dependency.broken ? agent.fail(ENDPOINT) : agent.succeed(ENDPOINT));
      await pause(2000);
    }
  })();

  await expect.poll(() => received.length, MINUTES).toBe(1);
  await dashboard.open(first);
  await dashboard.openPolicy('ledger');
  await expect(dashboard.region('Why its breaker cannot open')).toContainText(
    /one call every \d seconds, so a window of 10s holds \d at most. The breaker never has the 10 calls/,
  );
  await page.screenshot({ path: 'target/screenshots/window-too-short.png' });

  await second.kill();
  await second.start();
  dependency.broken = false;
  await expect.poll(() => received.length, MINUTES).toBe(2);
  dependency.called = false;
  await calls;

  expect(received).toMatchObject([
    { type: 'circuit-failing', text: expect.stringContaining('its breaker (policy ledger) has not opened') },
    { type: 'circuit-recovered', text: expect.stringContaining('had been failing since') },
  ]);
});
