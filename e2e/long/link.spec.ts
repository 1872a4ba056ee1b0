import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Crowd } from '../support/Crowd';
import { CHARGE, edit, forceOpen } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { RECONNECT } from '../support/Member';
import { expectStatuses, timed } from '../support/observations';
import { Relay } from '../support/Relay';

const IDLE_SECONDS = Number(process.env.IDLE_SECONDS ?? 360);

test('a stream that is idle for minutes stays up', async ({ cleanup, server }) => {
  test.setTimeout((IDLE_SECONDS + 180) * 1000);
  const relay = await Relay.open(cleanup, server.port);
  const agent = await new Crowd(cleanup).connect({ url: relay.url, agentToken: server.agentToken }, 'idle', 'idle-1');

  await new Promise((resolve) => setTimeout(resolve, IDLE_SECONDS * 1000));

  await expectStatuses(server, 'idle', { 'idle-1': 'in-sync' });
  await agent.expectVersion(CHARGE, await edit(server, 'idle'));
  expect(relay.accepted).toBe(1);
});

test('when the server comes back at a new address under the same name, the agent finds it', async ({
  cleanup,
  server,
}) => {
  const hosts = join(temporaryDirectory(cleanup), 'hosts');
  writeFileSync(hosts, '127.0.0.2 fusebox.test\n');
  const old = await Relay.open(cleanup, server.port, '127.0.0.2');
  const moved = await Relay.open(cleanup, server.port, '127.0.0.3', old.port);
  const destination = { url: `http://fusebox.test:${old.port}`, agentToken: server.agentToken };
  const agent = await new Crowd(cleanup, [`-Djdk.net.hosts.file=${hosts}`]).connect(destination, 'moved', 'moved-1');

  writeFileSync(hosts, '127.0.0.3 fusebox.test\n');
  old.close();
  const version = await edit(server, 'moved');

  // The JVM remembers an address for 30 s.
  await timed('The agent has found it', () => expect.poll(() => moved.accepted, { timeout: 120_000 }).toBe(1));
  await agent.expectVersion(CHARGE, version);
});

for (const minutes of [10, -10]) {
  test(`an agent whose clock is ${minutes} minutes off is in sync, and its events and overrides keep to the server's time`, async ({
    cleanup,
    server,
  }) => {
    const service = `clock${minutes}`;
    const crowd = new Crowd(cleanup, [], {
      LD_PRELOAD: execFileSync('faketime', ['-m', '-f', '+0', 'printenv', 'LD_PRELOAD'], { encoding: 'utf8' }).trim(),
      FAKETIME: `${minutes > 0 ? '+' : ''}${minutes}m`,
      FAKETIME_DONT_FAKE_MONOTONIC: '1',
      FAKETIME_FORCE_MONOTONIC_FIX: '0',
    });
    const agent = await crowd.connect(server, service, service);
    expect(((await agent.clock()) - Date.now()) / 60_000).toBeCloseTo(minutes, 0);
    await agent.expectVersion(CHARGE, await edit(server, service));
    const timeline = async () => (await server.api.list('/events', { service })).map(({ type }) => type).reverse();

    await agent.call(CHARGE, 'fail');
    await expect.poll(timeline).toHaveLength(2);
    await edit(server, service);

    expect(await timeline()).toEqual(['policy-created', 'transition', 'policy-updated']);
    await expectStatuses(server, service, { [service]: 'in-sync' });
    await forceOpen(server, service, 'fraud/*', '5m');
    await expect.poll(() => agent.state('fraud/score'), RECONNECT).toBe('OPEN');
  });
}
