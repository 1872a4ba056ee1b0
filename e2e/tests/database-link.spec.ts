import { expect } from '@playwright/test';
import { CHARGE, edit } from '../support/edits';
import { RECONNECT } from '../support/Member';
import { expectStatuses, timed } from '../support/observations';
import { Relay } from '../support/Relay';
import { SOCKET_TIMEOUT_NEAR, test } from '../support/Replicas';

test("when a replica's database connections die silently, a change made on another still arrives promptly", async ({
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const agent = await crowd.connect(replicas.through(first.server), 'quiet', 'quiet-1');
  await expectStatuses(second.server, 'quiet', { 'quiet-1': 'in-sync' });

  first.database.drop();
  first.database.pass();
  const version = await edit(second.server, 'quiet');

  const millis = await timed('The change arrives', () => agent.expectVersion(CHARGE, version));
  expect(millis).toBeLessThan(SOCKET_TIMEOUT_NEAR);
  await timed('It shows as applied', () => expectStatuses(second.server, 'quiet', { 'quiet-1': 'in-sync' }));
});

test('when a connection dies silently while it loads a change, the change still arrives promptly', async ({
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const agent = await crowd.connect(replicas.through(first.server), 'loading', 'loading-1');

  const loading = first.database.stallAnswerTo('repeatable read');
  const version = await edit(second.server, 'loading');
  (await loading).drop();

  const millis = await timed('The change arrives', () => agent.expectVersion(CHARGE, version));
  expect(millis).toBeLessThan(SOCKET_TIMEOUT_NEAR);
});

test('when a connection dies silently while it renews the lease, the renewal is soon tried again', async ({
  replicas,
}) => {
  const { database } = replicas.first;

  (await database.stallAnswerTo('insert into replica')).drop();

  const millis = await timed('It is tried again', async () => {
    (await database.stallAnswerTo('insert into replica')).resumeAnswers();
  });
  expect(millis).toBeLessThan(SOCKET_TIMEOUT_NEAR);
});

test('an agent that moves to a replica that has lost its database and is behind does not go back', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const relay = await Relay.open(cleanup, first.server.port);
  const witness = await crowd.connect(replicas.through(second.server), 'ahead', 'witness');
  await witness.expectVersion(CHARGE, await edit(first.server, 'ahead'));
  second.database.refuse();
  await edit(first.server, 'ahead');
  const agent = await crowd.connect(replicas.through(relay), 'ahead', 'ahead-1');
  await agent.expectVersion(CHARGE, 2);
  await agent.keepCalling(CHARGE);

  relay.retarget(second.server.port);
  relay.cut();

  await timed('It is sent away', () => expect.poll(() => agent.link(), RECONNECT).toContain('lost its database'));
  expect(await witness.version(CHARGE), 'what the replica has').toBe(1);
  second.database.pass();
  await agent.expectVersion(CHARGE, await edit(first.server, 'ahead'));
  await expect.poll(() => agent.versionsSeen()).toEqual([2, 3]);
});
