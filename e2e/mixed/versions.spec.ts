import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '../support/Agent';
import type { Cleanup } from '../support/Cleanup';
import { adminOf } from '../support/cli';
import { externalPostgres } from '../support/externalPostgres';
import { expect, test } from '../support/fixtures';
import { REPOSITORY, temporaryDirectory } from '../support/machine';
import { RECONNECT } from '../support/Member';
import { expectStatuses } from '../support/observations';
import { postgresUrl } from '../support/postgres';
import { Server } from '../support/Server';

const RELEASED = String(process.env.RELEASED_CHECKOUT);
const CHARGE = 'payments/charge';
const POLICY = { endpoint: 'payments/*', breaker: { windowCalls: 2, minimumCalls: 2, openFor: '1h' } };

async function launch(cleanup: Cleanup, checkout: string, settings: Record<string, string> = {}): Promise<Server> {
  const server = await Server.prepare(cleanup, settings);
  server.checkout = checkout;
  await server.start();
  return server;
}

function startAgent(cleanup: Cleanup, servers: Server[], checkout: string, instance: string): Promise<Agent> {
  const url = servers.map((server) => server.url).join(',');
  return Agent.launch(cleanup, { url, agentToken: String(servers[0]?.agentToken), checkout }, 'shop', instance);
}

function forceOpen(server: Server, endpoint: string) {
  return server.api.ok<{ id: string }>('POST', '/overrides', { action: 'force-open', endpoint, reason: 'Outage' });
}

/** It reaches every agent, and so does its release. */
async function expectOverridesToWork(server: Server, agents: Agent[], endpoint: string): Promise<void> {
  const { id } = await forceOpen(server, endpoint);
  for (const agent of agents) {
    await expect.poll(() => agent.state(endpoint), { ...RECONNECT, message: endpoint }).toBe('OPEN');
  }
  await server.api.ok('DELETE', `/overrides/${id}`);
  for (const agent of agents) {
    await expect.poll(() => agent.state(endpoint), RECONNECT).toBe('CLOSED');
  }
}

for (const [title, ofServer, ofAgent] of [
  ['an agent of the last release works with this server', REPOSITORY, RELEASED],
  ['this agent works with a server of the last release', RELEASED, REPOSITORY],
] as const) {
  test(title, async ({ cleanup }) => {
    const server = await launch(cleanup, ofServer);
    await server.api.savePolicy('payments', POLICY);
    const agent = await startAgent(cleanup, [server], ofAgent, 'shop-1');

    await agent.play(CHARGE, { failures: 2 });

    expect(await agent.state(CHARGE)).toBe('OPEN');
    await expectStatuses(server, 'shop', { 'shop-1': 'in-sync' });
    await expect
      .poll(() => server.api.list('/circuits'), RECONNECT)
      .toMatchObject([{ state: 'open', trip: { evidence: { failures: 2 } }, traffic: { failures: 2 } }]);
    await expectOverridesToWork(server, [agent], 'search/query');
    await server.api.ok('POST', '/resets', { endpoint: CHARGE });
    await expect.poll(() => agent.state(CHARGE)).toBe('CLOSED');
  });
}

test('an old agent runs a policy that has an owner, first as its canary', async ({ cleanup }) => {
  const server = await launch(cleanup, REPOSITORY);
  const policy = { ...POLICY, name: 'payments', service: 'shop', owner: 'cards' };
  await server.api.ok('POST', '/candidates', { mode: 'canary', percent: 100, policy });
  const early = await startAgent(cleanup, [server], RELEASED, 'shop-1');
  await early.play(CHARGE, { failures: 2 });
  await server.api.ok('POST', '/candidates/payments/promotion');
  const late = await startAgent(cleanup, [server], RELEASED, 'shop-2');
  await late.play(CHARGE, { failures: 2 });

  expect([await early.state(CHARGE), await late.state(CHARGE)]).toEqual(['OPEN', 'OPEN']);
  await expectStatuses(server, 'shop', { 'shop-1': 'in-sync', 'shop-2': 'in-sync' });
  await expect.poll(() => server.api.list('/circuits')).toMatchObject([{ owner: 'cards' }]);
});

test('a section that an old agent lacks does not cost it its breaker, and is named', async ({ cleanup, dashboard }) => {
  const server = await launch(cleanup, REPOSITORY);
  await server.api.savePolicy('payments', POLICY);
  await server.api.savePolicy('search', { endpoint: 'search/*' });
  const newer = `update policy_version set definition = definition || '{"quota": {"calls": 5}}' where name = 'payments'`;
  execFileSync('psql', [postgresUrl(server.dataDirectory), '--command', newer]);
  await server.stop();
  await server.start();
  const agent = await startAgent(cleanup, [server], RELEASED, 'shop-1');

  await agent.play(CHARGE, { failures: 2 });

  expect(await agent.state(CHARGE)).toBe('OPEN');
  await expectStatuses(server, 'shop', { 'shop-1': 'partial' });
  const file = join(temporaryDirectory(cleanup), 'search.yaml');
  writeFileSync(file, JSON.stringify({ name: 'search', endpoint: 'search/*' }));
  const applied = await adminOf(server)('apply', file, '--wait');
  expect(applied.err).toContain('shop on shop-1: partial, payments: its agent lacks quota');
  expect(applied.code).toBe(7);
  await dashboard.open(server);
  await dashboard.goTo('Instances');
  await expect(dashboard.rows('Instances', 'shop-1')).toContainText('Runs payments without quota');
  await dashboard.goTo('Policies');
  await expect(dashboard.page.getByText('shop-1 of shop runs only a part of it: its agent lacks quota')).toBeVisible();
});

test('two replicas are upgraded one by one under traffic, with an override in force throughout', async ({
  cleanup,
}) => {
  const binaries = await launch(cleanup, REPOSITORY);
  await binaries.stop();
  const settings = {
    FUSEBOX_DB_URL: await externalPostgres(cleanup, binaries.dataDirectory),
    FUSEBOX_ADMIN_TOKEN: binaries.adminToken,
    FUSEBOX_AGENT_TOKEN: binaries.agentToken,
  };
  const first = await launch(cleanup, RELEASED, settings);
  const second = await launch(cleanup, RELEASED, settings);
  await first.api.savePolicy('payments', POLICY);
  const stop = await forceOpen(first, 'ledger/*');
  const agents = [
    await startAgent(cleanup, [first, second], RELEASED, 'old'),
    await startAgent(cleanup, [first, second], REPOSITORY, 'new'),
    await startAgent(cleanup, [second], RELEASED, 'pinned'),
  ];
  for (const agent of agents) {
    await agent.keepCalling(CHARGE);
    await agent.keepCallingFlaky('ledger/post');
  }
  const inSync = { old: 'in-sync', new: 'in-sync', pinned: 'in-sync' };
  await expectStatuses(first, 'shop', inSync);

  for (const [step, replica] of [first, second].entries()) {
    await replica.stop();
    replica.checkout = REPOSITORY;
    await replica.start();
    await expectOverridesToWork(first, agents, `search/first-${step}`);
    await expectOverridesToWork(second, agents, `search/second-${step}`);
    agents.push(await startAgent(cleanup, [replica], RELEASED, `late-${step}`));
    expect(await agents.at(-1)?.state('ledger/post')).toBe('OPEN');
  }

  await expectStatuses(second, 'shop', { ...inSync, 'late-0': 'in-sync', 'late-1': 'in-sync' });
  expect(await second.api.list('/overrides')).toMatchObject([{ id: stop.id }]);
  await expect(async () => {
    const [charge] = await second.api.list<{ traffic?: { successes: number } }>('/circuits', { endpoint: CHARGE });
    expect(charge).toMatchObject({ state: 'closed', traffic: { failures: 0, rejections: 0 } });
    expect(charge?.traffic?.successes).toBeGreaterThan(0);
  }).toPass(RECONNECT);
  const { points } = await second.api.ok<{ points: Record<string, number | undefined>[] }>(
    'GET',
    '/traffic?service=shop&endpoint=ledger/post',
  );
  expect(points.filter(({ rejectedForced }) => rejectedForced)).not.toEqual([]);
  expect(points.filter(({ successes, failures }) => Boolean(successes) || Boolean(failures))).toEqual([]);
});
