import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Api } from '../support/Api';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { edit, forceOpen } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { RECONNECT } from '../support/Member';
import { expectStatuses } from '../support/observations';
import { Relay } from '../support/Relay';
import { Server } from '../support/Server';

test('after a restore on a new machine nothing revoked can write, and what a late service held is not lost', async ({
  cleanup,
  page,
  dashboard,
}) => {
  const old = await Server.launch(cleanup);
  const [toPrompt, toLate] = [await Relay.open(cleanup, old.port), await Relay.open(cleanup, old.port)];
  const crowd = new Crowd(cleanup);
  const prompt = await crowd.connect({ url: toPrompt.url, agentToken: old.agentToken }, 'prompt', 'prompt-1');
  const late = await crowd.connect({ url: toLate.url, agentToken: old.agentToken }, 'late', 'late-1');
  const leaked = await old.api.makeToken({ name: 'leaked', role: 'operator' });
  const signIn = await fetch(`${old.url}/api/v1/session`, { method: 'POST', body: JSON.stringify({ token: leaked }) });
  const target = { name: 'pager', format: 'json', url: `${old.url}/hidden-hook` };
  const { secret } = await old.api.ok<{ secret: string }>('POST', '/notification-targets', target);
  await expectStatuses(old, 'late', { 'late-1': 'in-sync' });
  const backup = join(temporaryDirectory(cleanup), 'backup.gz');
  expect(await old.run('backup', backup)).toMatchObject({ code: 0 });
  const stored = gunzipSync(readFileSync(backup)).toString();
  expect([secret, 'hidden-hook', leaked, old.adminToken].filter((text) => stored.includes(text))).toEqual([]);

  await adminOf(old)('token', 'revoke', 'leaked');
  await prompt.expectVersion('payments/a', await edit(old, 'prompt'));
  await late.expectVersion('payments/a', await edit(old, 'late'));
  await forceOpen(old, 'late', 'ledger/*');
  await expect.poll(() => late.state('ledger/post')).toBe('OPEN');
  toLate.refuse();
  await old.stop();
  const server = await Server.prepare(cleanup, {
    FUSEBOX_SECRET_KEY: readFileSync(join(old.dataDirectory, 'secret.key'), 'utf8'),
  });
  expect(await server.run('restore', backup)).toMatchObject({ code: 0 });
  await server.start();
  toPrompt.retarget(server.port);
  toLate.retarget(server.port);
  const step = (title: string) => page.getByRole('heading', { name: title });

  await test.step('sessions are gone, and restored tokens only read', async () => {
    const headers = {
      Cookie: String(signIn.headers.get('Set-Cookie')?.split(';')[0]).replace(String(old.port), String(server.port)),
    };
    expect((await fetch(`${server.url}/api/v1/session`, { headers })).status).toBe(401);
    for (const token of [leaked, old.adminToken]) {
      expect((await new Api(server.url, token).send('POST', '/resets', { endpoint: 'a' })).status).toBe(403);
    }
    const names = (await server.api.list('/tokens')).map(({ name }) => name);
    expect(names).toEqual(['admin', 'admin-previous', 'agent', 'agent-previous', 'leaked']);
  });

  await test.step('the service that has not been compared is named, and the declaration is questioned', async () => {
    await dashboard.open(server);
    await page.goto(`${server.url}/restore`);
    await expect(dashboard.rows('Policies that differ', 'prompt')).toBeVisible(RECONNECT);
    await expect(page.getByText('Not yet compared: late.')).toBeVisible();
    expect((await adminOf(server)('status')).out).toMatch(/^Awaited: +late/m);
    await dashboard.button('Apply what the agents hold').click();
    await dashboard.confirm('Apply');
    await dashboard.button('Declare the database the truth').click();
    await expect(dashboard.dialog).toContainText('No difference remains');
    await dashboard.button('Declare').click();
    await dashboard.answerRisk('late has not been compared', 'Go ahead');
    await expect(step('Put the fleet on this database')).toContainText('Done');
  });

  await test.step('what it loses when it returns can be applied', async () => {
    toLate.pass();
    await dashboard.button('Apply what was lost').click(RECONNECT);
    await dashboard.confirm('Apply');
    await expect.poll(() => late.state('ledger/post')).toBe('OPEN');
    await late.expectVersion('payments/a', 1);
    expect(await server.api.list('/events', { type: 'changes-lost' })).toMatchObject([{ service: 'late' }]);
  });

  await test.step('tokens and targets are steps too', async () => {
    await expect(page.getByText('The fleet uses the token agent-previous')).toBeVisible();
    await expect(step('notification targets')).toContainText('To do');
    for (const change of ['confirm agent-previous', 'revoke admin-previous', 'revoke leaked']) {
      expect(await adminOf(server)('token', ...change.split(' '))).toMatchObject({ code: 0 });
    }
    await page.getByRole('link', { name: 'Go to the targets' }).click();
    await dashboard.button('Confirm').click();
    await expect(dashboard.button('Send a test')).toBeVisible();
    await page.goBack();
    await expect(step('restored tokens')).toContainText('Done');
    await expect(step('notification targets')).toContainText('Done');
  });
});
