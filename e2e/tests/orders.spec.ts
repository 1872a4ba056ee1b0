import { adminOf, fusebox } from '../support/cli';
import { forceOpen } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { Relay } from '../support/Relay';

interface Order {
  id: string;
  reason: string;
  percent?: number;
  expiresAt: string;
}

// The bar shows two overrides, and the server is shared.
test.afterEach(async ({ server }) => {
  for (const { id } of await server.api.list<Order>('/overrides')) {
    await server.api.ok('DELETE', `/overrides/${id}`);
  }
});

test('a partial order is questioned, never lifts a full one, and is shown as outranked', async ({
  server,
  startAgent,
  dashboard,
}) => {
  const agent = await startAgent('cashier', 'cashier-1');
  await agent.succeed('vault/open');
  await forceOpen(server, 'cashier', 'vault/*');
  await dashboard.open(server);

  await dashboard.choose(dashboard.circuit('cashier', 'vault/open'), 'Force open');
  await dashboard.field('Reason').fill('A drill');
  await dashboard.field('Share of calls to reject (%)').fill('25');
  await dashboard.button('Force open', dashboard.dialog).click();
  await dashboard.answerRisk('no effect while the force-open on vault/*', 'Go back');
  expect(await server.api.list('/overrides', { service: 'cashier' })).toHaveLength(1);
  await expect(dashboard.field('Reason')).toHaveValue('A drill');
  await dashboard.button('Force open', dashboard.dialog).click();
  await dashboard.answerRisk('A partial override never lifts a full one', 'Go ahead');

  await dashboard.expectApplied('Started a 25% force-open', 1);
  await expect(dashboard.overrideBar.getByRole('listitem').filter({ hasText: '25%' })).toContainText('Outranked');
  for (let call = 0; call < 20; call++) {
    expect(await agent.succeed('vault/open')).toBe('rejected');
  }
});

test('after a lost reply, pressing again starts one order and extends it once', async ({
  server,
  startAgent,
  dashboard,
}) => {
  await (await startAgent('courier', 'courier-1')).succeed('routes/plan');
  const orders = () => server.api.list<Order>('/overrides', { service: 'courier' });
  await dashboard.open(server);

  await dashboard.loseNextReply('overrides');
  await dashboard.choose(dashboard.circuit('courier', 'routes/plan'), 'Force open');
  await dashboard.field('Reason').fill('Down');
  await dashboard.button('Force open', dashboard.dialog).click();
  await expect(dashboard.dialog.getByRole('alert')).toContainText('did not answer');
  await dashboard.confirm('Force open');
  const [started, ...twins] = await orders();
  expect(twins).toEqual([]);

  await dashboard.loseNextReply('overrides/*');
  await dashboard.button('Extend', dashboard.overrideBar.getByRole('listitem').filter({ hasText: 'courier' })).click();
  await dashboard.button('Save').click();
  await expect(dashboard.dialog.getByRole('alert')).toContainText('did not answer');
  await dashboard.confirm('Save');
  const [extended] = await orders();
  expect(Date.parse(extended?.expiresAt ?? '') - Date.parse(started?.expiresAt ?? '')).toBe(30 * 60_000);
});

test("an extension keeps a colleague's reason, and a new share keeps the end", async ({ server, dashboard }) => {
  await forceOpen(server, 'porter', 'doors/*');
  const order = async () => (await server.api.list<Order>('/overrides', { service: 'porter' }))[0];
  await dashboard.open(server);
  await dashboard.goTo('Overrides');
  const row = dashboard.rows('Active overrides', 'doors/*');

  await dashboard.button('Extend', row).click();
  await dashboard.field('Note').fill('Still down');
  await dashboard.confirm('Save');
  const extended = await order();
  await dashboard.button('Change', row).click();
  await dashboard.field('Share of calls to reject (%)').fill('50');
  await dashboard.confirm('Save');

  expect(await order()).toMatchObject({ reason: 'Drill', percent: 50, expiresAt: extended?.expiresAt });
});

test('an order for one instance shows only on its own service, and a reset says that it lifts nothing', async ({
  server,
  startAgent,
  page,
  dashboard,
}) => {
  await (await startAgent('north', 'north-1')).succeed('tides/get');
  await (await startAgent('south', 'south-1')).succeed('tides/get');
  await server.api.ok('POST', '/overrides', {
    action: 'force-open',
    endpoint: 'tides/*',
    instance: 'north-1',
    reason: 'One',
  });
  await dashboard.open(server);

  await expect(dashboard.circuit('north', 'tides/get')).toContainText('In force: force-open');
  await expect(dashboard.circuit('south', 'tides/get')).toContainText('No breaker');
  await dashboard.choose(dashboard.circuit('north', 'tides/get'), 'Reset');
  await expect(page.getByText('A reset does not lift the force-open on tides/*')).toBeVisible();
});

test('after a change by keyboard, the focus is where it was', async ({ server, startAgent, page, dashboard }) => {
  await (await startAgent('typist', 'typist-1')).succeed('keys/press');
  await dashboard.open(server);
  const menu = page.getByRole('button', { name: 'Actions for keys/press in typist' });

  await menu.press('Enter');
  await page.getByRole('menuitem', { name: 'Force open' }).press('Enter');
  await dashboard.field('Reason').fill('By keyboard');
  await dashboard.field('Reason').press('Enter');

  await expect(dashboard.dialog).toBeHidden();
  await expect(menu).toBeFocused();
});

test('the command line asks before it stops everything, and makes an order once whose reply is lost', async ({
  cleanup,
  server,
}) => {
  const run = adminOf(server);
  const everything = ['force-open', '*', '--service', 'shell', '--ttl', 'unlimited', '--reason', 'Panic'];

  expect(await run(...everything)).toMatchObject({
    code: 8,
    err: expect.stringMatching(/would reject every call.*--yes/s),
  });
  expect(await server.api.list('/overrides', { service: 'shell' })).toEqual([]);

  const relay = await Relay.open(cleanup, server.port);
  const stalled = relay.stallAnswerTo('POST /api/v1/overrides');
  const ran = adminOf({ url: relay.url, adminToken: server.adminToken })(...everything, '--yes');
  await expect.poll(() => server.api.list('/overrides', { service: 'shell' })).toHaveLength(1);
  (await stalled).cut();
  expect(await ran).toMatchObject({ code: 0 });
  expect(await server.api.list('/overrides', { service: 'shell' })).toHaveLength(1);
});

test('a name arrives whole under a locale that is not installed', async ({ server }) => {
  const settings = {
    FUSEBOX_URL: server.url,
    FUSEBOX_TOKEN: server.adminToken,
    LC_ALL: '',
    LC_CTYPE: '',
    LANG: 'xx_XX.UTF-8',
  };

  await fusebox(settings, 'force-open', '支付/退款', '--service', 'abroad', '--reason', 'Down');

  expect(await server.api.list('/overrides', { service: 'abroad' })).toMatchObject([{ endpoint: '支付/退款' }]);
});
