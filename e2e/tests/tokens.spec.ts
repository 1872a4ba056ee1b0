import { Agent } from '../support/Agent';
import { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';
import { Server } from '../support/Server';

async function makeToken(dashboard: Dashboard, name: string, role: string, services?: string): Promise<string> {
  await dashboard.button('New token').click();
  await dashboard.field('Name').fill(name);
  await dashboard.field('Role').selectOption(role);
  if (services) {
    await dashboard.dialog.getByLabel('Services').fill(services);
  }
  await dashboard.field('Expires after').selectOption('30 days');
  await dashboard.button('Make token').dblclick();
  await dashboard.button('Copy').click();
  await expect(dashboard.dialog.getByRole('status')).toHaveText('Copied.');
  const secret = await dashboard.page.evaluate(() => navigator.clipboard.readText());
  await expect(dashboard.field('Secret')).toHaveValue(secret);
  await dashboard.confirm('Done');
  return secret;
}

async function revoke(dashboard: Dashboard, name: string) {
  await dashboard.button('Revoke', dashboard.rows('Tokens', name)).click();
  await dashboard.confirm('Revoke token');
  await expect(dashboard.rows('Tokens', name)).toBeHidden();
}

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a token works from when it is made until it is revoked', async ({ cleanup, browser, dashboard }) => {
  // Not the shared one, where the agent that is cut off would count as unreachable in later tests.
  const server = await Server.launch(cleanup);
  await server.api.makeToken({ name: 'fleeting', role: 'viewer', ttl: '1ms' });
  await dashboard.open(server);
  await dashboard.page.getByRole('link', { name: 'Settings' }).click();
  await expect(dashboard.rows('Tokens', 'fleeting')).toContainText('Expired');

  const agentToken = await makeToken(dashboard, 'kiosk-agents', 'agent', 'kiosk, till');
  const operatorToken = await makeToken(dashboard, 'kiosk-team', 'operator');
  await expect(dashboard.rows('Tokens', 'kiosk-agents', 'agent', 'in 30 days', 'Not yet')).toContainText(
    'No agent or policy names kiosk, till.',
  );
  expect(await server.api.list('/tokens')).toContainEqual(expect.objectContaining({ services: ['kiosk', 'till'] }));
  expect(await dashboard.page.content()).not.toContain(operatorToken);

  const agent = await Agent.launch(cleanup, { url: server.url, agentToken }, 'kiosk', 'kiosk-1');
  const colleague = new Dashboard(await browser.newPage());
  cleanup.add(() => colleague.page.close());
  await colleague.open({ url: server.url, adminToken: operatorToken });

  await revoke(dashboard, 'kiosk-team');
  await expect(colleague.page.getByRole('alert')).toContainText('The token kiosk-team has been revoked.');
  expect(await agent.link()).toBe('CONNECTED');

  await revoke(dashboard, 'kiosk-agents');
  await expect.poll(() => agent.problem()).toContain('revoked');
  expect(await agent.succeed('receipts/print')).toBe('succeeded');
  await dashboard.goTo('Fleet');
  await dashboard.page.getByRole('link', { name: 'See which' }).click();
  await expect(dashboard.rows('Instances', 'kiosk-1')).toContainText('its token kiosk-agents has been revoked');
  await expect(dashboard.region('What each status means')).toContainText('Unreachable: It has no link.');
});

test('a token that is cancelled while it is being made still shows its secret, and a long name wraps', async ({
  server,
  page,
  dashboard,
}) => {
  const name = 'n'.repeat(200);
  await dashboard.open(server);
  await page.goto(`${server.url}/tokens`);
  await page.route('**/api/v1/tokens', async (route) => {
    await dashboard.button('Cancel').click();
    await route.continue();
  });

  await dashboard.button('New token').click();
  await dashboard.field('Name').fill(name);
  await dashboard.button('Make token').click();

  await expect(dashboard.field('Secret')).toHaveValue(/^fbx_/);
  await dashboard.confirm('Done');
  await expect(dashboard.button('Revoke', dashboard.rows('Tokens', name))).toBeInViewport({ ratio: 1 });
});

test('a viewer is offered nothing to change', async ({ cleanup, server, startAgent, page, dashboard }) => {
  const { api, url } = server;
  await api.savePolicy('atlas', { endpoint: 'atlas/*', timeout: { total: '1s' } });
  await api.savePolicy('atlas', { endpoint: 'atlas/*', timeout: { total: '2s' } });
  const order = await api.ok('POST', '/overrides', { action: 'no-retries', endpoint: 'atlas/*', reason: 'Looking' });
  cleanup.add(() => api.ok('DELETE', `/overrides/${String(order.id)}`));
  await (await startAgent('guide', 'guide-1')).succeed('atlas/map');
  await dashboard.open({ url, adminToken: await api.makeToken({ name: 'onlooker', role: 'viewer' }) });

  const pages = {
    '/': dashboard.circuit('guide', 'atlas/map'),
    '/overrides': dashboard.rows('Active overrides', 'Looking'),
    '/policies': dashboard.rows('Policies', 'atlas'),
    '/policy?name=atlas': dashboard.rows('History', 'v1'),
    '/new-policy': page.getByText('Only an operator or an admin'),
    '/circuit?service=guide&endpoint=atlas/map': dashboard.rows('Effective policy', 'atlas v2'),
    '/timeline': dashboard.rows('Timeline', 'atlas/*').first(),
    '/tokens': page.getByText('Only an admin'),
    '/notifications': page.getByText('Only an admin'),
  };
  for (const [path, content] of Object.entries(pages)) {
    await page.goto(url + path);
    await expect(content).toBeVisible();
    // A button that can be pressed only chooses a view.
    await expect(page.locator('button:not([aria-pressed]), form'), path).toHaveText(['Sign out']);
    await expect(page.getByRole('link', { name: /Settings|New policy|Give it|Edit|Add|Change for/ }), path).toHaveCount(
      0,
    );
  }
});

test('an operator who is limited to a service has no menu for another, and is told why', async ({
  server,
  startAgent,
  dashboard,
}) => {
  await (await startAgent('depot', 'depot-1')).succeed('crane/lift');
  const token = await server.api.makeToken({ name: 'port-team', role: 'operator', services: ['port'] });
  await dashboard.open({ url: server.url, adminToken: token });

  await expect(dashboard.circuit('depot', 'crane/lift')).toBeVisible();
  await expect(dashboard.circuit('depot', 'crane/lift').getByRole('button')).toHaveCount(0);

  await dashboard.button('Stop calls…').click();
  await dashboard.field('Endpoint').fill('crane/*');
  await dashboard.field('Service').fill('depot');
  await dashboard.field('Reason').fill('Not ours');
  await dashboard.button('Force open', dashboard.dialog).click();

  await expect(dashboard.dialog.getByRole('alert')).toHaveText(
    'The token port-team is limited to port, and this is for depot.',
  );
});
