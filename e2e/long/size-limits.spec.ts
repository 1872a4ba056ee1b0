import { expect } from '@playwright/test';
import { Crowd } from '../support/Crowd';
import { edit, forceOpen, HAIR_TRIGGER, longestClassNames } from '../support/edits';
import { RECONNECT } from '../support/Member';
import { expectStatuses, timed } from '../support/observations';
import { postgresUrl } from '../support/postgres';
import { psql } from '../support/SystemPostgres';
import { expectRefusal, test } from './cappedServer';

test('2,000 open circuits keep their places, and 200,000 more names stay within a small heap', async ({
  cleanup,
  capped,
}) => {
  const crowd = new Crowd(cleanup, ['-Xmx64m', '-XX:+ExitOnOutOfMemoryError']);
  const agent = await crowd.connect(capped, 'sprawl', 'sprawl-1');
  await agent.expectVersion('payments/0', await edit(capped, 'sprawl'));
  const circuits = async () => (await capped.api.list('/circuits', { service: 'sprawl' })).map((each) => each.endpoint);

  expect(await agent.failMany('payments/', 2000)).toBe(2000);
  await expect.poll(async () => (await circuits()).length).toBe(2000);
  expect(await agent.failMany('payments/', 200_000), 'the first 2,000 are open').toBe(198_000);

  await expect.poll(circuits).toContain('(overflow)');
  expect(await circuits()).toHaveLength(2001);
  expect(await agent.state('payments/199999'), 'the overflow has breakers too').toBe('OPEN');
  const { id } = await forceOpen(capped, 'sprawl', 'payments/*');
  await expect.poll(() => agent.call('payments/199999', 'succeed')).toBe(false);
  await capped.api.ok('DELETE', `/overrides/${id}`);
});

test('a snapshot just under 8 MB reaches ten agents, and no write takes it further', async ({ cleanup, capped }) => {
  const lists = { ignoreExceptions: longestClassNames('Ignored') };
  const sections = {
    breaker: { ...lists, recordExceptions: longestClassNames('Recorded') },
    retry: { ...lists, retryExceptions: longestClassNames('Retried') },
  };
  const save = (number: number) =>
    capped.api.send('PUT', `/policies/bulky-${number}`, { endpoint: `bulky/${number}`, service: 'bulky', ...sections });
  let saved = 0;
  while (saved < 200 && (await save(saved)).status === 201) {
    saved++;
  }
  expect(saved, 'policies of 80 KB').toBeGreaterThanOrEqual(100);
  for (let more = 0; more < 100; more++) {
    expectRefusal(await save(saved + more), 409, '8 MB');
  }
  const crowd = new Crowd(cleanup);
  const names = Array.from({ length: 10 }, (_, number) => `bulky-${number}`);

  const agents = await Promise.all(names.map((name) => crowd.start(capped, 'bulky', name)));

  await timed('Ten agents hold 8 MB each', () =>
    expectStatuses(capped, 'bulky', Object.fromEntries(names.map((name) => [name, 'in-sync']))),
  );
  await capped.api.savePolicy('bulky-0', { endpoint: 'bulky/0', service: 'bulky', breaker: HAIR_TRIGGER });
  await timed('An edit reaches them', () => Promise.all(agents.map((agent) => agent.expectVersion('bulky/0', 2))));
  await forceOpen(capped, 'bulky', 'bulky/1');
  await timed('A force-open reaches them', async () => {
    for (const agent of agents) {
      await expect.poll(() => agent.state('bulky/1'), RECONNECT).toBe('OPEN');
      expect(await agent.version(`bulky/${saved - 1}`)).toBe(1);
    }
  });
});

test('10,000 policies reach an agent, and more are refused', async ({ cleanup, capped }) => {
  const policy = (name: string) => ({ endpoint: name, service: 'many', breaker: HAIR_TRIGGER });
  await capped.api.savePolicy('model', policy('model'));
  // Through the API, the first 9,999 would take minutes. The restart makes the server read them.
  const copies = `
    insert into policy_version (revision, name, version, definition, author, created_at)
    select revision, 'copy-' || n, 1, definition || jsonb_build_object('name', 'copy-' || n, 'endpoint', 'copy-' || n), author, created_at
    from policy_version, generate_series((select count(*) from policy) + 1, 9999) n where name = 'model';
    insert into policy select name, name, 'many', 1, 100 from policy_version where name like 'copy-%'`;
  await psql(cleanup, postgresUrl(capped.dataDirectory), copies);
  await capped.stop();
  await capped.start();
  const agent = await new Crowd(cleanup).connect(capped, 'many', 'many-1');
  await agent.expectVersion('copy-9999', 1);

  await timed('The 10,000th policy is saved and runs', async () => {
    await capped.api.savePolicy('last', policy('last'));
    await agent.expectVersion('last', 1);
  });

  await timed('200 more are refused', async () => {
    for (let more = 0; more < 200; more++) {
      expectRefusal(await capped.api.send('PUT', `/policies/more-${more}`, policy(`more-${more}`)), 409, '10,000');
    }
  });
  expect(await capped.api.list('/policies')).toHaveLength(10_000);
  await capped.api.ok('DELETE', '/policies/last');
});

test('1,000 overrides reach an agent, and more are refused', async ({ cleanup, capped }) => {
  const agent = await new Crowd(cleanup).connect(capped, 'forced', 'forced-1');
  const room = 1000 - (await capped.api.list('/overrides')).length;

  for (let number = 1; number <= room; number++) {
    await forceOpen(capped, 'forced', `drill/${number}`);
  }

  await expect.poll(() => agent.state(`drill/${room}`)).toBe('OPEN');
  const order = { action: 'force-open', endpoint: 'more', reason: 'One too many' };
  await timed('500 more are refused', async () => {
    for (let more = 0; more < 500; more++) {
      expectRefusal(await capped.api.send('POST', '/overrides', order), 409, '1,000');
    }
  });
  expect(await capped.api.list('/overrides')).toHaveLength(1000);
});
