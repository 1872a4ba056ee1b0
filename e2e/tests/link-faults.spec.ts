import { expect } from '@playwright/test';
import { BareStream } from '../support/BareStream';
import { CHARGE, edit, longestClassNames } from '../support/edits';
import { RECONNECT } from '../support/Member';
import { expectStatuses, metric, streams, timed, transitions } from '../support/observations';
import { Relay } from '../support/Relay';
import { test } from '../support/Replicas';

test('when all bytes are dropped both ends notice and the agent catches up, while an idle stream stays up', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { server } = replicas.first;
  const [broken, sound] = await Promise.all([Relay.open(cleanup, server.port), Relay.open(cleanup, server.port)]);
  await crowd.connect(replicas.through(sound), 'idle', 'idle-1');
  const agent = await crowd.connect(replicas.through(broken), 'cut-off', 'cut-off-1');
  await expectStatuses(server, 'cut-off', { 'cut-off-1': 'in-sync' });

  broken.drop();
  broken.pass();
  const version = await edit(server, 'cut-off');

  await Promise.all([
    timed('The agent notices silence', () => expect.poll(() => agent.link(), RECONNECT).toContain('silent')),
    timed('The agent has caught up', () => agent.expectVersion(CHARGE, version)),
  ]);
  // The relay never tells the server that the old stream has closed.
  await expect.poll(() => streams(server), RECONNECT).toBe(2);
  await expectStatuses(server, 'cut-off', { 'cut-off-1': 'in-sync' });
  expect(broken.accepted).toBe(2);
  expect(sound.accepted).toBe(1);
});

test('an agent that stops reading while changes pour in skips to the newest, and holds up no other', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { server } = replicas.first;
  const changes = 80;
  const deaf = await BareStream.open(cleanup, server, 'busy', 'deaf');
  const attentive = await crowd.connect(replicas.through(server), 'busy', 'attentive');

  for (let change = 1; change <= changes; change++) {
    const version = await edit(server, 'busy', { ignoreExceptions: longestClassNames(`Change${change}Of`) });
    await expect.poll(() => attentive.version(CHARGE), { intervals: [5] }).toBe(version);
  }

  const messages = deaf.read();
  await expect.poll(() => messages.some((message) => message.includes(`Change${changes}Of`))).toBe(true);
  expect(messages.filter((message) => message.includes('Change')).length).toBeLessThan(changes / 2);
});

test('while the server hears nothing of a flapping breaker, the newest transitions are kept and the rest counted', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { server } = replicas.first;
  const droppedSoFar = () => metric(server, 'fusebox_dropped_total{kind="transitions"}');
  const relay = await Relay.open(cleanup, server.port);
  const version = await edit(server, 'flapping', { windowCalls: 1, openFor: '1ms' });
  const agent = await crowd.connect(replicas.through(relay), 'flapping', 'flapping-1');
  await agent.expectVersion(CHARGE, version);
  const droppedBefore = await droppedSoFar();

  relay.drop();
  // Each failure opens it and each cool-down half-opens it, and the success closes it: 2,501 transitions.
  await agent.flap(CHARGE, 1250);
  relay.cut();
  relay.pass();

  await expect.poll(async () => (await transitions(server, 'flapping-1')).at(-1), RECONNECT).toBe(`${CHARGE} closed`);
  expect(await transitions(server, 'flapping-1')).toHaveLength(2000);
  expect(await server.api.list('/agents', { service: 'flapping' })).toMatchObject([{ droppedTransitions: 501 }]);
  expect((await droppedSoFar()) - droppedBefore).toBe(501);
});

test('when 1,000 clients are killed mid-stream, every stream is released', async ({ cleanup, replicas }) => {
  const { server } = replicas.first;
  const clients: BareStream[] = [];
  while (clients.length < 1000) {
    const names = Array.from({ length: 50 }, (_, number) => `doomed-${clients.length + number}`);
    clients.push(...(await Promise.all(names.map((name) => BareStream.open(cleanup, server, 'doomed', name)))));
  }
  await expect.poll(() => streams(server)).toBe(1000);

  clients.forEach((client) => client.kill());

  await timed('1,000 streams are released', () => expect.poll(() => streams(server), RECONNECT).toBe(0));
  await expect
    .poll(async () => (await server.api.list('/agents', { service: 'doomed' })).map(({ status }) => status))
    .toEqual(Array(1000).fill('unreachable'));
});
