import { expect, test } from '../support/fixtures';

const TOUCHY_BREAKER = { windowCalls: 2, openFor: '1h' };

test('force-open works by exact name and by prefix, is inherited, and is released', async ({
  server,
  startAgent,
  dashboard,
}) => {
  const [shop, mailer] = await Promise.all([startAgent('shop', 'shop-1'), startAgent('mailer', 'mailer-1')]);
  await shop.play('stock/count', { successes: 1 });
  await dashboard.open(server);
  const row = dashboard.circuit('shop', 'stock/count');

  await test.step('a reason is required', async () => {
    await dashboard.choose(row, 'Force open');
    await dashboard.button('Force open', dashboard.dialog).click();
    await expect(dashboard.field('Reason').and(dashboard.page.locator(':invalid'))).toBeFocused();
    await dashboard.page.keyboard.press('Escape');
    await expect(dashboard.dialog).toBeHidden();
    expect(await server.api.list('/overrides', { endpoint: 'stock/count' })).toEqual([]);
  });

  await test.step('by exact name, for one service, for 30 minutes', async () => {
    await dashboard.force(row, 'Force open', { reason: 'Stocktaking' });
    await dashboard.expectApplied('Started a force-open on stock/count for shop', 1);
    await expect(dashboard.stateOf(row)).toHaveText('Forced open');
    await expect(dashboard.overrideBar).toContainText(/admin.*\(in (29|30) min\).*Stocktaking/);
    expect(await shop.succeed('stock/count')).toBe('rejected');
    expect(await shop.succeed('stock/reserve')).toBe('succeeded');
    expect(await mailer.succeed('stock/count')).toBe('succeeded');
  });

  const second = await startAgent('shop', 'shop-2');
  await test.step('a new instance inherits it, until it is released', async () => {
    expect(await second.succeed('stock/count')).toBe('rejected');
    await expect(row).toContainText('2 forced open');
    await dashboard.releaseFromMenu(row);
    await dashboard.expectApplied('Released the force-open on stock/count for shop', 2);
    expect(await shop.succeed('stock/count')).toBe('succeeded');
    expect(await second.succeed('stock/count')).toBe('succeeded');
    await expect(dashboard.stateOf(row)).toHaveText('Closed');
  });

  await test.step('by prefix, for all services, with no expiry', async () => {
    const order = { reason: 'Migration', prefix: 'stock/*', allServices: true, expiry: 'unlimited' };
    await dashboard.force(row, 'Force open', order);
    await dashboard.expectApplied('Started a force-open on stock/* for all services', 3);
    await expect(dashboard.overrideBar).toContainText(/until released.*Migration/);
    expect(await shop.succeed('stock/reserve')).toBe('rejected');
    expect(await mailer.succeed('stock/count')).toBe('rejected');
    expect(await shop.succeed('stockists/list')).toBe('succeeded');
  });

  await test.step('a new instance inherits that too, and its release says how broad it is', async () => {
    const newcomer = await startAgent('reports', 'reports-1');
    expect(await newcomer.succeed('stock/audit')).toBe('rejected');
    await dashboard.choose(row, 'Release');
    await expect(dashboard.dialog).toContainText('broader than this row: releasing it frees stock/* for all services');
    await dashboard.field('Reason').fill('Migrated & checked');
    await dashboard.confirm('Release');
    await dashboard.expectApplied('Released the force-open on stock/* for all services', 4);
    expect(await shop.succeed('stock/reserve')).toBe('succeeded');
    expect(await newcomer.succeed('stock/audit')).toBe('succeeded');
    await expect(dashboard.overrideBar).toBeHidden();
    await dashboard.goTo('Timeline');
    const sentence = 'admin released the force-open on stock/* for all services: “Migrated & checked”.';
    await expect(dashboard.rows('Timeline', sentence)).toBeVisible();
  });
});

test('force-close works by exact name and by prefix, is inherited, and is released', async ({
  server,
  startAgent,
  dashboard,
}) => {
  await server.api.savePolicy('maps', { endpoint: 'maps/*', breaker: TOUCHY_BREAKER });
  const first = await startAgent('courier', 'courier-1');
  await first.play('maps/route', { failures: 2 });
  await first.play('maps/tiles', { failures: 2 });
  await dashboard.open(server);
  const row = dashboard.circuit('courier', 'maps/route');
  await expect(dashboard.stateOf(row)).toHaveText('Open');

  await test.step('by exact name', async () => {
    await dashboard.force(row, 'Force close', { reason: 'False alarm' });
    await dashboard.expectApplied('Started a force-close on maps/route for courier', 1);
    await expect(dashboard.stateOf(row)).toHaveText('Forced closed');
    await first.play('maps/route', { failures: 5 });
    expect(await first.succeed('maps/tiles')).toBe('rejected');
  });

  await test.step('a new instance inherits it, until it is released', async () => {
    const second = await startAgent('courier', 'courier-2');
    await second.play('maps/route', { failures: 5 });
    await dashboard.releaseFromMenu(row);
    await dashboard.expectApplied('Released the force-close on maps/route for courier', 2);
    expect(await first.succeed('maps/route')).toBe('rejected');
    expect(await second.succeed('maps/route')).toBe('rejected');
    await expect(dashboard.stateOf(row)).toHaveText('Open');
  });

  await test.step('by prefix, which a new instance inherits, released from the list of overrides', async () => {
    await dashboard.force(row, 'Force close', { reason: 'Better slow than none', prefix: 'maps/*' });
    await dashboard.expectApplied('Started a force-close on maps/* for courier', 2);
    await first.play('maps/route', { failures: 5 });
    await first.play('maps/tiles', { failures: 5 });
    const third = await startAgent('courier', 'courier-3');
    await third.play('maps/search', { failures: 5 });

    await dashboard.goTo('Overrides');
    const override = dashboard.rows('Active overrides', 'Better slow than none');
    await expect(override).toContainText('Applied on 3 of 3 instances');
    await dashboard.release(override);
    await dashboard.expectApplied('Released the force-close on maps/* for courier', 3);
    expect(await first.succeed('maps/tiles')).toBe('rejected');
    expect(await third.succeed('maps/search')).toBe('rejected');
  });
});

test('a drill on one instance is raised, a ban on retries is set, and a reset closes breakers', async ({
  server,
  startAgent,
  page,
  dashboard,
}) => {
  await server.api.savePolicy('labels', { endpoint: 'labels/*', breaker: TOUCHY_BREAKER });
  const [first, second] = await Promise.all([startAgent('packer', 'packer-1'), startAgent('packer', 'packer-2')]);
  await first.play('labels/print', { failures: 2 });
  await second.play('labels/print', { successes: 1 });
  await dashboard.open(server);
  const row = dashboard.circuit('packer', 'labels/print');

  await test.step('a reset', async () => {
    await expect(dashboard.stateOf(row)).toHaveText('Open');
    await dashboard.choose(row, 'Reset');
    await dashboard.confirm('Reset');
    await expect(dashboard.stateOf(row)).toHaveText('Closed');
  });

  await test.step('a quarter of the calls of one instance, and then all of them', async () => {
    await dashboard.goTo('Overrides');
    await dashboard.button('New override').click();
    const order = { Endpoint: 'labels/*', Reason: 'Drill', Service: 'packer', Instance: 'packer-2' };
    for (const [label, text] of Object.entries({ ...order, 'Share of calls to reject (%)': '25' })) {
      await dashboard.field(label).fill(text);
    }
    await expect(dashboard.dialog).toContainText('Reaches 1 service, 1 instance');
    await dashboard.confirm('Force open');
    await dashboard.expectApplied('Started a 25% force-open on labels/* for instance packer-2 of packer', 1);

    await dashboard.button('Change', dashboard.overrideBar).click();
    await dashboard.field('Share of calls to reject (%)').clear();
    await dashboard.confirm('Save');
    await dashboard.expectApplied('Changed the', 1);
    expect(await second.succeed('labels/print')).toBe('rejected');
    expect(await first.succeed('labels/print')).toBe('succeeded');
    await dashboard.release(dashboard.overrideBar);
  });

  await test.step('a ban on retries', async () => {
    await page.goto(server.url);
    await dashboard.choose(row, 'No retries');
    await dashboard.field('Reason').fill('Struggling');
    await dashboard.confirm('No retries');
    await dashboard.expectApplied('Started a ban on retries on labels/print for packer', 2);
    await dashboard.releaseFromMenu(row);
  });
});

test('stopping a dependency takes no extra step, and outranks a narrower drill', async ({
  cleanup,
  server,
  startAgent,
  page,
  dashboard,
}) => {
  await server.api.savePolicy('gates', { endpoint: 'gates/*', breaker: { ...TOUCHY_BREAKER, observeOnly: true } });
  const agent = await startAgent('guard', 'guard-1');
  await agent.play('gates/open', { failures: 2 });
  const drill = await server.api.ok('POST', '/overrides', {
    action: 'force-open',
    endpoint: 'gates/open',
    percent: 10,
    reason: 'Drill',
  });
  cleanup.add(() => server.api.ok('DELETE', `/overrides/${String(drill.id)}`));
  await dashboard.open(server);
  const incident = page.getByRole('article', { name: 'gates' });
  await expect(incident).toContainText('Only observing: nothing is rejected');

  await dashboard.button('Stop all calls', incident).click();
  await dashboard.field('Reason').fill('Outage');
  await dashboard.confirm('Force open');

  await expect(dashboard.stateOf(dashboard.circuit('guard', 'gates/open'))).toHaveText('Forced open');
  expect(await agent.succeed('gates/open')).toBe('rejected');
  await dashboard.goTo('Overrides');
  await expect(dashboard.rows('Active overrides', 'gates/open')).toContainText('Outranked');
  await dashboard.release(dashboard.rows('Active overrides', 'gates/*'));
});
