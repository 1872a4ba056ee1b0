import { copyFileSync, cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api, confirmed } from '../support/Api';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { CHARGE, forceOpen } from '../support/edits';
import { expect, test } from '../support/fixtures';
import {
  countersOf,
  lastingContents,
  type Recorded,
  SAMPLE_SECRETS,
  SAMPLE_PORT,
  SAMPLES,
  transitions,
} from '../support/samples';
import { Server } from '../support/Server';
import { SystemPostgres } from '../support/SystemPostgres';

/** Drills and change requests always end, so the sample's are given a date that no test will reach. */
const FAR_AHEAD = "'2100-01-01T00:00:00Z'";

async function edit(server: Server, policyFile: string): Promise<void> {
  const { api } = server;
  await api.savePolicy('payments', { endpoint: 'payments/*', service: 'checkout', breaker: {} });
  expect(await adminOf(server)('apply', policyFile, '--overwrite', '--yes')).toMatchObject({ code: 0 });
  await api.savePolicy('retired', { endpoint: 'retired/*' });
  await api.ok('DELETE', '/policies/retired');
  await api.ok('DELETE', `/overrides/${(await forceOpen(server, 'checkout', 'email/*')).id}`);
  await forceOpen(server, 'checkout', 'fraud/*', 'unlimited');
  const edited = { name: 'search', endpoint: 'search/*', rateLimit: { calls: 5 } };
  const added = { name: 'not-yet-saved', endpoint: 'stock/*', hedge: {} };
  for (const policy of [edited, added]) {
    await api.ok('POST', '/candidates', { mode: 'canary', labels: { zone: 'east' }, policy });
  }
}

async function startDrills({ api }: Server, postgres: SystemPostgres): Promise<void> {
  const start = (order: object) => api.ok<{ id: string }>('POST', '/overrides', { ...order, reason: 'Fallback test' });
  const drills = [
    await start({ action: 'inject-failure', endpoint: 'reviews/*', service: 'checkout' }),
    await start({ action: 'inject-delay', endpoint: 'images/*', delay: '20ms', percent: 50 }),
  ];
  await postgres.run(`update override set expires_at = ${FAR_AHEAD} where action like 'inject-%'`);
  for (const { id } of drills) {
    // The change takes the new end to the agents, and to the drill's record.
    await api.ok('PATCH', `/overrides/${id}`, { reason: 'A long fallback test' });
  }
}

async function makeCalls(server: Server, crowd: Crowd): Promise<void> {
  const { api } = server;
  const first = await crowd.connect(server, 'checkout', 'checkout-1');
  const second = await crowd.connect(server, 'checkout', 'checkout-2');
  await first.expectVersion(CHARGE, 2);
  await second.expectVersion(CHARGE, 2);
  await first.call(CHARGE, 'fail');
  await first.call(CHARGE, 'fail');
  for (const agent of [first, second, first, second]) {
    await agent.call('partner/quote', 'fail');
  }
  await expect.poll(() => first.state('partner/quote')).toBe('OPEN');

  await first.call('quota/use', 'succeed');
  await second.call('quota/use', 'succeed');
  const shares = () => api.list('/rate-limit-shares', { policy: 'quota' });
  await expect.poll(shares).toMatchObject([{ fallbackShare: 2 }, { fallbackShare: 2 }]);
  for (const endpoint of ['quota/use', 'search/find', 'reviews/list', 'images/get']) {
    await first.keepCalling(endpoint);
  }
  await expect.poll(() => countersOf(api, 'quota/use')).toContain('rejectedRateLimit');
  await expect.poll(() => countersOf(api, 'search/find')).toContain('overRateLimit');
  await expect.poll(() => countersOf(api, 'reviews/list')).toContain('drillFailures');
  await expect.poll(() => api.list('/circuits', { endpoint: CHARGE })).toMatchObject([{ state: 'open', traffic: {} }]);
}

/** One is approved and one waits. Gives the approver's token. */
async function requestChanges(server: Server, postgres: SystemPostgres): Promise<string> {
  const team = { role: 'operator', dependencies: ['maps'], ttl: 'unlimited' };
  const author = new Api(server.url, await server.api.makeToken({ name: 'maps-author', ...team }));
  const teamToken = await server.api.makeToken({ name: 'maps-approver', ...team });
  const request = async (calls: number) => {
    const policy = { endpoint: 'maps/*', rateLimit: { calls } };
    return (await author.send('PUT', confirmed('/policies/maps'), policy)).body.changeRequest;
  };
  expect(await request(100)).toBe(1);
  await new Api(server.url, teamToken).ok('POST', '/change-requests/1/approval');
  expect(await request(200)).toBe(2);
  await postgres.run(`update change_request set created_at = ${FAR_AHEAD}`);
  return teamToken;
}

/** They come last, so that no message waits for them. */
async function addTargets({ api, url }: Server): Promise<void> {
  const targets = [
    { name: 'on-call', format: 'json', services: ['checkout'], types: ['circuit-opened', 'change-requested'] },
    { name: 'pager', format: 'pagerduty', routingKey: '0'.repeat(32), dependencies: ['payments'] },
    { name: 'alerts', format: 'alertmanager', authorization: 'Bearer sample' },
  ];
  for (const target of targets) {
    await api.ok('POST', '/notification-targets', { ...target, url: `${url}/no-hook` });
  }
}

test('stores what this release keeps, beside the policies.yaml in its folder', async ({ cleanup }) => {
  const postgres = await SystemPostgres.launch(cleanup);
  const settings = { ...SAMPLE_SECRETS, FUSEBOX_DB_URL: postgres.url, FUSEBOX_PORT: String(SAMPLE_PORT) };
  const first = await Server.launch(cleanup, settings);
  const folder = join(SAMPLES, (await adminOf(first)('--version')).out.trim().replace('fusebox ', ''));
  expect(existsSync(join(folder, 'contents.json')), 'a stored sample is never replaced').toBe(false);

  await edit(first, join(folder, 'policies.yaml'));
  await startDrills(first, postgres);
  const viewerToken = await first.api.makeToken({ name: 'sample', role: 'viewer', ttl: 'unlimited' });
  const crowd = new Crowd(cleanup);
  await makeCalls(first, crowd);
  // Once the other instance has left, this one's share grows to the whole limit.
  cpSync(crowd.cacheOf('checkout-1'), join(folder, 'agent-cache'), { recursive: true });
  await crowd.program.endInput();
  await expect.poll(() => first.api.list('/agents')).toMatchObject([{ status: 'departed' }, { status: 'departed' }]);
  await first.stop();

  const server = await Server.launch(cleanup, { ...first.settings, FUSEBOX_APPROVAL: 'fleet-wide' });
  const teamToken = await requestChanges(server, postgres);
  await addTargets(server);

  const recorded: Recorded = {
    viewerToken,
    teamToken,
    contents: await lastingContents(server.api),
    transitions: await transitions(server.api),
  };
  await server.stop();
  expect(await server.run('backup', join(folder, 'backup.gz'))).toMatchObject({ code: 0 });
  copyFileSync(await postgres.dump(), join(folder, 'database.dump'));
  writeFileSync(join(folder, 'contents.json'), `${JSON.stringify(recorded, null, 2)}\n`);
});
