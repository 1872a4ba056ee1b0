import { expect } from '@playwright/test';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { CHARGE, edit, forceOpen } from '../support/edits';
import { temporaryDirectory } from '../support/machine';
import { RECONNECT } from '../support/Member';
import { expectStatuses, transitions } from '../support/observations';
import { Relay } from '../support/Relay';
import { test } from '../support/Replicas';

test('a service that restarts with no answer from the control plane runs from its cache, and an override ends on time', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { server } = replicas.first;
  const relay = await Relay.open(cleanup, server.port);
  const version = await edit(server, 'cached');
  await forceOpen(server, 'cached', 'fraud/*');
  await crowd.connect(replicas.through(relay), 'cached', 'cached-1');
  const expiry = Date.parse((await forceOpen(server, 'cached', 'email/*', '10s')).expiresAt);
  await expectStatuses(server, 'cached', { 'cached-1': 'in-sync' });
  await crowd.expectCached('cached-1', 'email/*');

  relay.drop();
  await crowd.program.stop('SIGKILL');
  const agent = await new Crowd(cleanup).start(replicas.through(relay), 'cached', 'again', crowd.cacheOf('cached-1'));

  expect(await agent.call(CHARGE, 'succeed')).toBe(true);
  expect(await agent.link(), 'the first attempt to connect is still waiting').toBe('CONNECTING');
  expect(await agent.version(CHARGE)).toBe(version);
  await expect.poll(() => agent.call('email/send', 'succeed'), RECONNECT).toBe(true);
  expect(Date.now()).toBeGreaterThanOrEqual(expiry);
  expect(await agent.call('fraud/score', 'succeed')).toBe(false);
});

test('a service that starts with no cache and no answer runs an export, until the control plane says otherwise', async ({
  cleanup,
  replicas,
}) => {
  const { server } = replicas.first;
  const relay = await Relay.open(cleanup, server.port);
  await edit(server, 'shipped');
  const file = join(temporaryDirectory(cleanup), 'policies.yaml');
  writeFileSync(file, (await adminOf(server)('export')).out);
  await server.api.ok('DELETE', '/policies/shipped');

  relay.refuse();
  const crowd = new Crowd(cleanup, [], { FUSEBOX_DEFAULTS_FILE: file });
  const agent = await crowd.start(replicas.through(relay), 'shipped', 'shipped-1');

  await agent.call(CHARGE, 'fail');
  expect(await agent.state(CHARGE)).toBe('OPEN');
  await expect.poll(() => crowd.program.output).toContain('calls run under the defaults file');
  relay.pass();
  await expect.poll(() => agent.state(CHARGE), RECONNECT).toBe('CLOSED');
});

test('a cache that is cut short, empty, foreign or unwritable is reported and does no harm', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { server } = replicas.first;
  const relay = await Relay.open(cleanup, server.port);
  const version = await edit(server, 'spoilt');
  for (const service of ['spoilt', 'stranger']) {
    await forceOpen(server, service, 'fraud/*');
    await crowd.connect(replicas.through(relay), service, service);
    await expectStatuses(server, service, { [service]: 'in-sync' });
    await crowd.expectCached(service, 'fraud/*');
  }
  const nameOf = (instance: string) =>
    String(readdirSync(crowd.cacheOf(instance)).find((name) => name.endsWith('.snapshot')));
  const contentOf = (instance: string) => readFileSync(join(crowd.cacheOf(instance), nameOf(instance)));
  const spoilt = { short: contentOf('spoilt').subarray(0, -4), empty: '', foreign: contentOf('stranger') };
  for (const [instance, content] of Object.entries(spoilt)) {
    mkdirSync(crowd.cacheOf(instance));
    writeFileSync(join(crowd.cacheOf(instance), nameOf('spoilt')), content);
  }
  // A file in the directory's place stops root too, which permissions would not.
  writeFileSync(crowd.cacheOf('unwritable'), '');

  relay.refuse();
  const instances = [...Object.keys(spoilt), 'unwritable'];
  const agents = await Promise.all(instances.map((name) => crowd.start(replicas.through(relay), 'spoilt', name)));

  for (const agent of agents) {
    expect(await agent.version(CHARGE), agent.instance).toBe(0);
    expect(await agent.call('fraud/score', 'succeed'), agent.instance).toBe(true);
    await expect.poll(() => crowd.program.output).toContain(`the cached policies in ${crowd.cacheOf(agent.instance)}`);
  }
  relay.pass();
  for (const agent of agents) {
    await agent.expectVersion(CHARGE, version);
  }
  await expect.poll(() => crowd.program.output).toContain(`Cannot cache policies in ${crowd.cacheOf('unwritable')}`);
});

test('transitions made with the control plane down arrive once each and in order, though their receipt is lost', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const relay = await Relay.open(cleanup, first.server.port);
  const version = await edit(first.server, 'offline');
  const agent = await crowd.connect(replicas.through(relay), 'offline', 'offline-1');
  await agent.expectVersion(CHARGE, version);

  relay.refuse();
  await agent.failMany('payments/', 150);
  const sent = relay.stallAnswerTo('payments/');
  relay.pass();
  await sent;
  await expect.poll(() => transitions(first.server, 'offline-1')).not.toEqual([]);
  relay.retarget(second.server.port);
  relay.cut();

  const made = Array.from({ length: 150 }, (_, number) => `payments/${number} open`);
  await expect.poll(() => transitions(second.server, 'offline-1'), RECONNECT).toEqual(made);
});
