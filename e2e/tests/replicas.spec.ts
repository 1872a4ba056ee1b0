import { expect } from '@playwright/test';
import { BareStream } from '../support/BareStream';
import { CHARGE, edit, forceOpen } from '../support/edits';
import { RECONNECT } from '../support/Member';
import { expectStatuses, health, listen, streams, timed } from '../support/observations';
import { Relay } from '../support/Relay';
import { test } from '../support/Replicas';

test("a change on one replica reaches the agents of both, and each shows and announces the other's news", async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const near = await crowd.connect(replicas.through(first.server), 'spread', 'near');
  const far = await crowd.connect(replicas.through(second.server), 'spread', 'far');
  const notices = await listen(cleanup, second.server);

  notices.text = '';
  const version = await edit(first.server, 'spread');
  await timed("A change reaches the other replica's agent", () => far.expectVersion(CHARGE, version));
  await near.expectVersion(CHARGE, version);
  await expect.poll(() => notices.text).toContain('policies');
  for (const { server } of replicas.both) {
    await expectStatuses(server, 'spread', { near: 'in-sync', far: 'in-sync' });
  }

  notices.text = '';
  await near.call(CHARGE, 'fail');
  await timed("The other replica announces an agent's trip", () =>
    expect.poll(() => notices.text, RECONNECT).toContain('events'),
  );
  await expect
    .poll(() => second.server.api.list('/circuits', { service: 'spread' }))
    .toMatchObject([{ instances: { open: 1, closed: 1 } }]);
});

test('a token revoked on one replica ends its streams and sign-ins on the other', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const make = (role: string) =>
    first.server.api.ok<{ token: { id: string }; secret: string }>('POST', '/tokens', { name: `short-${role}`, role });
  const [forAgent, forViewer] = [await make('agent'), await make('viewer')];
  const agent = await crowd.connect({ url: second.server.url, agentToken: forAgent.secret }, 'revoked', 'revoked-1');
  const session = `${second.server.url}/api/v1/session`;
  const signIn = await fetch(session, { method: 'POST', body: JSON.stringify({ token: forViewer.secret }) });
  const headers = { Cookie: String(signIn.headers.get('Set-Cookie')?.split(';')[0]) };
  const signedIn = async () => (await fetch(session, { headers })).status;
  const notices = await listen(cleanup, second.server, forViewer.secret);
  expect(await signedIn()).toBe(200);

  await first.server.api.ok('DELETE', `/tokens/${forViewer.token.id}`);
  await first.server.api.ok('DELETE', `/tokens/${forAgent.token.id}`);

  await timed("A revoked token's stream ends", () => expect.poll(() => agent.link(), RECONNECT).toContain('revoked'));
  await expect.poll(() => notices.ended).toBe(true);
  expect(await signedIn()).toBe(401);
});

test('SIGKILL moves the agents of one replica to the other, where a force-open reaches them', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const spare = await Relay.open(cleanup, second.server.port);
  spare.refuse();
  const addresses = replicas.through(first.server, spare);
  const agents = await Promise.all(['a', 'b', 'c'].map((name) => crowd.connect(addresses, 'moving', name)));
  spare.pass();

  await first.server.kill();
  await forceOpen(second.server, 'moving', CHARGE);

  await timed('The agents have moved and taken a force-open', async () => {
    for (const agent of agents) {
      await expect.poll(() => agent.state(CHARGE), RECONNECT).toBe('OPEN');
    }
  });
  await expectStatuses(second.server, 'moving', { a: 'in-sync', b: 'in-sync', c: 'in-sync' });
});

test('the agents of a replica that has lost its database move to one that has it', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const spare = await Relay.open(cleanup, second.server.port);
  const balancer = await Relay.open(cleanup, first.server.port);
  spare.refuse();
  const agents = [
    await crowd.connect(replicas.through(first.server, spare), 'stranded', 'with-two-addresses'),
    await crowd.connect(replicas.through(balancer), 'stranded', 'behind-a-balancer'),
  ];
  spare.pass();
  balancer.retarget(second.server.port);

  first.database.drop();
  await forceOpen(second.server, 'stranded', CHARGE);

  await timed('The agents have left the replica with no database', async () => {
    for (const agent of agents) {
      await expect.poll(() => agent.state(CHARGE), RECONNECT).toBe('OPEN');
    }
  });
  await expectStatuses(second.server, 'stranded', { 'with-two-addresses': 'in-sync', 'behind-a-balancer': 'in-sync' });
});

test('SIGTERM sends agents away a few at a time, and meanwhile the replica is alive but not ready', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const spare = await Relay.open(cleanup, second.server.port);
  spare.refuse();
  const agent = await crowd.connect(replicas.through(first.server, spare), 'drained', 'drained-1');
  spare.pass();
  const names = Array.from({ length: 99 }, (_, number) => `ballast-${number}`);
  await Promise.all(names.map((name) => BareStream.open(cleanup, first.server, 'ballast', name)));
  await expect.poll(() => streams(first.server)).toBe(100);

  first.server.program?.signal('SIGTERM');

  await timed('100 agents are drained', async () => {
    await expect.poll(() => streams(first.server), RECONNECT).toBeLessThan(90);
    expect(await health(first.server, 'ready')).toBe(503);
    expect(await health(first.server, 'live')).toBe(200);
    expect(await streams(first.server)).toBeGreaterThan(0);
    await first.server.program?.exited;
  });
  await agent.expectVersion(CHARGE, await edit(second.server, 'drained'));
});
