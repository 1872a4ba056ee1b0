import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { Server } from '../support/Server';

test('the first screen counts all that is broken, and every page outlasts a restart', async ({
  cleanup,
  page,
  dashboard,
}) => {
  const server = await Server.launch(cleanup);
  await server.api.savePolicy('all', { endpoint: '*', breaker: { windowCalls: 10, openFor: '1h' } });
  await server.api.savePolicy('lax', { endpoint: 'lax/*', breaker: { enabled: false } });
  const agent = await new Crowd(cleanup).connect(server, 'shop', 'shop-1');
  await agent.expectVersion('well/get', 1);
  await agent.call('well/get', 'succeed');
  for (const dependency of ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'lax']) {
    for (let call = 0; call < 20; call++) {
      await agent.call(`${dependency}/get`, 'fail');
    }
  }
  await page.setViewportSize({ width: 375, height: 667 });
  await dashboard.open(server);

  await test.step('on a phone', async () => {
    await expect(page.getByText('8 dependencies are in trouble')).toBeInViewport();
    await expect(dashboard.region('Summary')).toContainText('Closed 1');
    await page.getByRole('link', { name: 'Failing 1' }).click();
    await expect(dashboard.rows('Circuits')).toHaveText([/lax\/get/]);
    await page.setViewportSize({ width: 1400, height: 900 });
    await dashboard.field('State').selectOption('Open');
    await expect(dashboard.circuit('shop', 'a/get')).toContainText('50%50%');
  });

  await test.step("a circuit's page that is first opened with the server down", async () => {
    const noReload = dashboard.watchForReload();
    await server.stop();
    await dashboard.circuit('shop', 'a/get').getByRole('link').click();
    await expect(dashboard.outageBanner).toBeVisible();
    await server.start();
    await expect(dashboard.region('Why')).toContainText('Open on its only instance', { timeout: 60_000 });
    await expect(dashboard.region('Outcomes').getByRole('img')).toBeVisible();
    await expect(dashboard.outageBanner).toBeHidden();
    noReload();
  });
});
