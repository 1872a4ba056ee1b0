import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Cleanup } from '../support/Cleanup';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { freePort, temporaryDirectory } from '../support/machine';
import { postgresUrl } from '../support/postgres';
import { Program } from '../support/Program';
import { Server } from '../support/Server';

const MINUTES = { timeout: 120_000, intervals: [500] };
const RUNBOOK = 'https://wiki.example.com/payments';

interface Alert {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  endsAt: string;
}

/** Keeps what is posted to it, by path. */
async function startReceiver(cleanup: Cleanup) {
  const received: Record<string, Record<string, unknown>[]> = { '/on-call': [], '/v2/enqueue': [] };
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      received[request.url ?? '']?.push(body as Record<string, unknown>);
      response.writeHead(202).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanup.add(() => server.close().closeAllConnections());
  const field = (path: string, name: string) => received[path]?.map((body) => body[name]) ?? [];
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, field };
}

/** A real one, with no cluster, which tells the webhook of every alert and of its end. */
async function prepareAlertmanager(cleanup: Cleanup, webhook: string) {
  const folder = temporaryDirectory(cleanup);
  const address = `127.0.0.1:${await freePort()}`;
  const route = { receiver: 'on-call', group_by: ['...'], group_wait: '1s', group_interval: '1s' };
  const receivers = [{ name: 'on-call', webhook_configs: [{ url: webhook, send_resolved: true }] }];
  writeFileSync(join(folder, 'config.yml'), JSON.stringify({ route, receivers }));
  const options = [
    `--config.file=${folder}/config.yml`,
    `--storage.path=${folder}`,
    `--web.listen-address=${address}`,
    '--cluster.listen-address=',
  ];
  const url = `http://${address}`;
  return {
    url,
    alerts: async () => (await (await fetch(`${url}/api/v2/alerts`)).json()) as Alert[],
    async start() {
      const program = new Program(cleanup, 'prometheus-alertmanager', options);
      await expect.poll(() => program.output).toContain('Listening on');
      return program;
    },
  };
}

test('one incident spreads, outlasts restarts of both ends, and is resolved', async ({ cleanup }) => {
  const receiver = await startReceiver(cleanup);
  const alertmanager = await prepareAlertmanager(cleanup, `${receiver.url}/on-call`);
  const running = await alertmanager.start();
  const FUSEBOX_SECRET_KEY = 'a secret key for both replicas, long enough';
  const first = await Server.launch(cleanup, { FUSEBOX_SECRET_KEY });
  const second = await Server.launch(cleanup, {
    FUSEBOX_DB_URL: postgresUrl(first.dataDirectory),
    FUSEBOX_ADMIN_TOKEN: first.adminToken,
    FUSEBOX_AGENT_TOKEN: first.agentToken,
    FUSEBOX_SECRET_KEY,
  });
  for (const target of [
    ['alerts', '--format', 'alertmanager', '--to', alertmanager.url, '--dashboard-url', first.url],
    ['pager', '--format', 'pagerduty', '--to', `${receiver.url}/v2/enqueue`, '--routing-key', 'k'.repeat(32)],
  ]) {
    expect(await adminOf(first)('target', 'add', ...target, '--dependency', 'payments')).toMatchObject({
      code: 0,
      out: '',
    });
  }
  await first.api.savePolicy('all', { endpoint: '*', breaker: { windowCalls: 1, openFor: '1h' } });
  await first.api.savePolicy('payments', { endpoint: 'payments/*', owner: 'cards', runbook: RUNBOOK });
  const crowd = new Crowd(cleanup);
  const [checkout, billing] = await Promise.all([
    crowd.connect(first, 'checkout', 'c-1'),
    crowd.connect(first, 'billing', 'b-1'),
  ]);
  const labels = { alertname: 'FuseboxDependencyFailing', dependency: 'payments', owner: 'cards' };
  const alertOf = (circuits: string) => [
    {
      labels,
      annotations: { summary: `[${first.environment}] ${circuits} to payments opened.`, runbook_url: RUNBOOK },
    },
  ];

  await checkout.call('payments/charge', 'fail');
  await checkout.call('stock/count', 'fail');
  await expect.poll(alertmanager.alerts, MINUTES).toMatchObject(alertOf('1 circuit'));
  await billing.call('payments/refund', 'fail');
  await expect.poll(alertmanager.alerts, MINUTES).toMatchObject(alertOf('2 circuits'));
  const [before] = await alertmanager.alerts();

  await test.step('with every replica restarted, it is sent again to an Alertmanager that has forgotten it', async () => {
    await expect.poll(() => first.api.list('/notification-targets')).toMatchObject([{ pending: 0 }, { pending: 0 }]);
    await second.kill();
    await first.stop();
    await running.stop();
    await alertmanager.start();
    expect(await alertmanager.alerts()).toEqual([]);
    await first.start();
    await expect.poll(alertmanager.alerts, MINUTES).toMatchObject(alertOf('2 circuits'));
    const [after] = await alertmanager.alerts();
    expect(Date.parse(after?.endsAt ?? '')).toBeGreaterThan(Date.parse(before?.endsAt ?? ''));
    expect(receiver.field('/on-call', 'status')).not.toContain('resolved');
  });

  await expect.poll(() => first.api.list('/agents', { status: 'in-sync' }), MINUTES).toHaveLength(2);
  await first.api.ok('POST', '/resets', { endpoint: 'payments/*' });
  await expect.poll(() => receiver.field('/on-call', 'status').at(-1), MINUTES).toBe('resolved');
  expect(await alertmanager.alerts()).toEqual([]);
  await expect.poll(() => receiver.field('/v2/enqueue', 'event_action')).toEqual(['trigger', 'trigger', 'resolve']);
  expect(new Set(receiver.field('/v2/enqueue', 'dedup_key')).size).toBe(1);

  expect(await adminOf(first)('target', 'test', 'alerts')).toMatchObject({ code: 0 });
  await expect.poll(alertmanager.alerts).toMatchObject([{ labels: { alertname: 'FuseboxTest' } }]);
});
