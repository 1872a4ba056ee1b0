import { expect } from '@playwright/test';
import { CHARGE, forceOpen, nextPolicy } from '../support/edits';
import { expectStatuses, timed } from '../support/observations';
import { Relay } from '../support/Relay';
import { test } from '../support/Replicas';

test('a replica that vanishes in the middle of a write does not stop a force-open on another', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const agent = await crowd.connect(replicas.through(second.server), 'locked', 'locked-1');
  const writing = first.database.stallAnswerTo('insert into revision');
  const lostWrite = first.server.api.send('PUT', '/policies/locked', nextPolicy('locked'));
  const link = await writing;
  cleanup.add(() => link.cut());

  link.drop();

  await timed('The force-open is saved', () => forceOpen(second.server, 'locked', CHARGE));
  await expect.poll(() => agent.state(CHARGE)).toBe('OPEN');
  link.cut();
  expect((await lostWrite).status).toBe(503);
  expect((await second.server.api.send('GET', '/policies/locked')).status).toBe(404);
});

test('a replica that vanishes while it records an agent does not stop another from recording it', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const relay = await Relay.open(cleanup, first.server.port);
  const recording = first.database.stallAnswerTo('recorded-1');
  await crowd.connect(replicas.through(relay), 'recorded', 'recorded-1');
  const link = await recording;
  cleanup.add(() => link.cut());

  link.drop();
  relay.retarget(second.server.port);
  relay.cut();

  await timed('The agent is listed', () => expectStatuses(second.server, 'recorded', { 'recorded-1': 'in-sync' }));
});

test('a write that would overtake one with an earlier revision waits for it, and agents get both', async ({
  replicas,
  crowd,
}) => {
  const { first, second } = replicas;
  const agent = await crowd.connect(replicas.through(second.server), 'raced', 'raced-1');
  const slowHasItsRevision = first.database.stallAnswerTo('insert into revision');
  const slow = first.server.api.savePolicy('raced', nextPolicy('raced'));
  const slowLink = await slowHasItsRevision;
  const fastHasBegun = second.database.stallAnswerTo('pg_advisory_xact_lock');
  const fast = second.server.api.savePolicy('raced-too', { ...nextPolicy('raced'), endpoint: 'email/*' });
  (await fastHasBegun).resumeAnswers();

  slowLink.resumeAnswers();

  expect((await fast).revision).toBe(Number((await slow).revision) + 1);
  await agent.expectVersion(CHARGE, 1);
  await agent.expectVersion('email/send', 1);
});
