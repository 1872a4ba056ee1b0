import { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';

test('with no agent, the first page shows how to connect one', async ({ server, page, dashboard }) => {
  await dashboard.open(server);
  await expect(dashboard.heading('Connect an agent')).toBeVisible();
  await expect(page.getByRole('main')).toContainText(`.controlPlane("${server.url}")`);
});

test('a server that freezes gets a banner, which goes when it thaws', async ({ server, cleanup, dashboard }) => {
  await dashboard.open(server);
  await expect(dashboard.outageBanner).toBeHidden();

  cleanup.add(() => server.program?.signal('SIGCONT'));
  server.program?.signal('SIGSTOP');
  await expect(dashboard.outageBanner).toBeVisible();

  server.program?.signal('SIGCONT');
  await expect(dashboard.outageBanner).toBeHidden();
});

test('a list that fails to refetch gets a banner, though the stream is well', async ({ server, page, dashboard }) => {
  await dashboard.open(server);
  await expect(dashboard.heading('Connect an agent')).toBeVisible();

  await page.route('**/api/v1/overview', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await expect(dashboard.outageBanner).toContainText('status 502');

  await page.unrouteAll();
  await expect(dashboard.outageBanner).toBeHidden();
});

test('seven tabs share one stream, and a force-open from the last goes through', async ({
  server,
  startAgent,
  context,
  dashboard,
}) => {
  const agent = await startAgent('kiosk', 'kiosk-1');
  await agent.play('printer/print', { successes: 1 });
  await dashboard.open(server);
  let last = dashboard;
  for (let tab = 2; tab <= 7; tab++) {
    last = new Dashboard(await context.newPage());
    await last.page.goto(server.url);
    await expect(last.circuit('kiosk', 'printer/print')).toBeVisible();
  }

  await last.force(last.circuit('kiosk', 'printer/print'), 'Force open', { reason: 'Out of paper' });
  await last.expectApplied('Started a force-open on printer/print', 1);
  expect(await agent.succeed('printer/print')).toBe('rejected');
  await expect(dashboard.stateOf(dashboard.circuit('kiosk', 'printer/print'))).toHaveText('Forced open');

  await test.step('another tab takes the stream over when the first closes', async () => {
    const takeOver = context.waitForEvent('request', (request) => request.url().endsWith('/stream'));
    await dashboard.page.close();
    await takeOver;
    await last.releaseFromMenu(last.circuit('kiosk', 'printer/print'));
    await last.expectApplied('Released the force-open on printer/print', 1);
    await expect(last.outageBanner).toBeHidden();
  });
});

test('an instance that has not taken a change is named beside it', async ({
  server,
  startAgent,
  cleanup,
  dashboard,
}) => {
  await server.api.savePolicy('scales', { endpoint: 'scales/*', service: 'depot', breaker: {} });
  const [, frozen] = await Promise.all([startAgent('depot', 'depot-1'), startAgent('depot', 'depot-2')]);
  await dashboard.open(server);
  await dashboard.openPolicy('scales');
  cleanup.add(() => frozen.program.signal('SIGCONT'));
  frozen.program.signal('SIGSTOP');

  await dashboard.field('Cool-down').fill('1m');
  await dashboard.button('Save policy').click();
  await expect(dashboard.lastChange).toContainText(/Applied on 1 of 2 instances\s*depot-2 of depot/);

  frozen.program.signal('SIGCONT');
  await dashboard.expectApplied('Saved policy scales v2', 2);
});
