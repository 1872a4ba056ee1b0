import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf, fusebox } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { Program } from '../support/Program';

const POLICY = `name: cli-ledger
endpoint: cli-ledger/*
service: cli-books
description: Café ledger
breaker: { windowCalls: 2, openFor: 1h }
`;

test('policies go from files to the agents, and an edit by hand is not overwritten unasked', async ({
  cleanup,
  server,
  startAgent,
}) => {
  const run = adminOf(server);
  const folder = join(temporaryDirectory(cleanup), 'our policies');
  mkdirSync(folder);
  writeFileSync(join(folder, 'ledger.yaml'), POLICY);
  await server.api.savePolicy('cli-stale', { endpoint: 'cli-stale/*', service: 'cli-books', retry: {} });
  const agent = await startAgent('cli-books', 'books-1');

  const first = await run('diff', folder);
  expect(first).toMatchObject({
    code: 5,
    out: expect.stringContaining('+ cli-ledger'),
    err: expect.stringContaining('--plan-id'),
  });
  const applied = await run('apply', folder, '--service', 'cli-books', '--wait');
  expect(applied.err).toMatch(/1 created, 0 changed, 0 deleted[^]*1 policy that is not in[^]*Applied on 1 of 1/);
  await agent.play('cli-ledger/post', { failures: 2 });
  expect(await agent.state('cli-ledger/post')).toBe('OPEN');

  const exported = await fusebox({ FUSEBOX_URL: server.url, FUSEBOX_TOKEN: server.adminToken, LC_ALL: 'C' }, 'export');
  expect(exported.out).toContain('Café ledger');
  writeFileSync(join(folder, '..', 'all.yaml'), exported.out);
  expect((await run('apply', join(folder, '..', 'all.yaml'), '--prune')).err).toMatch(/^No changes/);

  expect(await run('apply', folder, '--service', 'cli-books', '--wait')).toMatchObject({
    code: 0,
    err: expect.stringContaining('Every connected instance is in sync.'),
  });
  expect(await run('apply', '-', '--service', 'cli-books', '--prune')).toMatchObject({
    code: 1,
    err: expect.stringContaining('The input is empty'),
  });

  await server.api.savePolicy('cli-ledger', { endpoint: 'cli-ledger/*', service: 'cli-books', breaker: {} });
  const refused = await run('apply', folder, '--service', 'cli-books', '--prune');
  expect(refused).toMatchObject({ code: 6, err: expect.stringContaining('cli-ledger was edited by hand') });
  expect((await server.api.send('GET', '/policies/cli-stale')).status).toBe(200);
  const pruning = [folder, '--service', 'cli-books', '--prune'];
  const outdated = await run(
    'apply',
    ...pruning,
    '--overwrite',
    '--plan-id',
    String(/--plan-id (\w+)/.exec(first.err)?.[1]),
  );
  expect(outdated).toMatchObject({ code: 1, out: expect.stringContaining('- cli-stale') });
  const planId = String(/use --plan-id (\w+)/.exec(outdated.err)?.[1]);
  expect(await run('apply', ...pruning, '--overwrite', '--plan-id', planId)).toMatchObject({
    code: 0,
    out: expect.stringContaining('- cli-stale'),
  });

  expect((await run('policy', 'history', 'cli-ledger')).out).toContain('breaker.openFor: (not set) -> 1h');
  expect((await run('policy', 'delete', 'cli-ledger', '--wait')).code).toBe(0);
  expect((await run('policy', 'get', 'cli-ledger')).code).toBe(1);
  expect((await run('policy', 'rollback', 'cli-ledger')).code).toBe(0);
  expect((await run('policy', 'list', '--service', 'cli-books')).out).toMatch(
    /cli-ledger +cli-ledger\/\* +cli-books +breaker +5 /,
  );
});

test('an incident is seen, followed and ended from a terminal', async ({ cleanup, server, startAgent }) => {
  const run = adminOf(server);
  const endpoint = 'cli-vault/a b&c=%';
  await server.api.savePolicy('cli-vault', { endpoint: 'cli-vault/*', breaker: { windowCalls: 2, openFor: '1h' } });
  const agent = await startAgent('cli-bank', 'bank-1');
  const follower = new Program(cleanup, './fusebox', ['events', '--follow', '--endpoint', endpoint], {
    FUSEBOX_URL: server.url,
    FUSEBOX_TOKEN: server.adminToken,
  });
  await follower.nextLine(/policy-created/);

  await agent.play(endpoint, { failures: 2 });
  await follower.nextLine(/on bank-1: closed to open \(failure-rate, 2 of 2 failed/);
  await expect.poll(async () => (await run('circuits', '--endpoint', endpoint)).out).toMatch(/\nopen +cli-bank/);
  expect((await run('status')).out).toContain(endpoint);
  expect((await run('reset', 'cli-vault/*', '--wait')).err).toContain('Closed 1 of 1');
  expect(await agent.state(endpoint)).toBe('CLOSED');

  const forced = await run('force-open', endpoint, '--reason', '@ops asked', '--ttl', '5m', '--wait', '-o', 'json');
  expect(JSON.parse(forced.out)).toMatchObject({ action: 'force-open', endpoint, reason: '@ops asked' });
  expect(await agent.state(endpoint)).toBe('OPEN');
  expect(await run('release', 'cli-vault/*')).toMatchObject({
    code: 1,
    err: expect.stringContaining('Still in force'),
  });
  expect((await run('release', endpoint, '--wait')).code).toBe(0);
  expect(await agent.state(endpoint)).not.toBe('OPEN');

  agent.program.signal('SIGSTOP');
  const stuck = await run(
    'no-retries',
    'cli-vaul/*',
    '--service',
    'cli-bank',
    '--reason',
    'Drill',
    '--wait-timeout',
    '1s',
  );
  agent.program.signal('SIGCONT');
  expect(stuck.code).toBe(7);
  expect(stuck.err).toMatch(/No running instance has used[^]*cli-bank on bank-1: pending/);
  expect((await run('release', stuck.out.trim())).code).toBe(0);
  expect((await run('agents', '--service', 'cli-bank')).out).toContain('bank-1');
});

test('a token that is made works within its role until it is revoked', async ({ server }) => {
  const run = adminOf(server);
  const token = (await run('token', 'create', 'cli-reader', '--role', 'viewer')).out.trim();
  const asViewer = (...args: string[]) => fusebox({ FUSEBOX_URL: server.url, FUSEBOX_TOKEN: token }, ...args);

  expect((await asViewer('overrides')).code).toBe(0);
  expect((await asViewer('force-close', 'x', '--reason', 'No')).code).toBe(4);
  expect((await run('token', 'list')).out).toMatch(/cli-reader +viewer/);
  expect((await run('token', 'revoke', 'cli-reader')).code).toBe(0);
  expect((await asViewer('overrides')).code).toBe(4);
});
