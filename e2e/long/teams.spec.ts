import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf, fusebox } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { IdentityProvider } from '../support/IdentityProvider';
import { inspect } from '../support/inspect';
import { freePort, temporaryDirectory } from '../support/machine';
import { Server } from '../support/Server';

const POLICY = 'name: payments\nendpoint: payments/*\nowner: cards\nrunbook: https://wiki.example.com/payments\n';

test('a team runs its dependency, with a second person, and a backup keeps it all', async ({
  cleanup,
  page,
  dashboard,
}) => {
  const provider = new IdentityProvider(cleanup, await freePort());
  const settings = {
    ...provider.settings,
    FUSEBOX_APPROVAL: 'fleet-wide',
    FUSEBOX_SECRET_KEY: 'one key before and after the restore',
  };
  const server = await Server.launch(cleanup, settings);
  await provider.start(server.url);
  const admin = adminOf(server);
  const secret = (
    await admin('token', 'create', 'cards-ci', '--role', 'operator', '--dependency', 'payments')
  ).out.trim();
  const pipeline = (...args: string[]) => fusebox({ FUSEBOX_URL: server.url, FUSEBOX_TOKEN: secret }, ...args);
  const folder = temporaryDirectory(cleanup);
  const file = join(folder, 'payments.yaml');
  const checkout = await new Crowd(cleanup).connect(server, 'checkout', 'checkout-1');
  await checkout.call('payments/charge', 'succeed');
  await checkout.call('stock/count', 'succeed');

  await test.step('a pipeline asks, and a person of the team approves on the dashboard', async () => {
    writeFileSync(file, `${POLICY}breaker: { windowCalls: 20 }\n`);
    expect(await pipeline('apply', file)).toMatchObject({ code: 9, err: expect.stringContaining('change show 1') });
    expect(await pipeline('change', 'approve', '1')).toMatchObject({ code: 4 });
    await page.goto(server.url);
    await dashboard.button('Continue with single sign-on').click();
    await page.getByRole('link', { name: 'pia' }).click();
    await page.getByRole('link', { name: 'Apply policy payments' }).click();
    await expect(dashboard.region('Policy payments')).toContainText('owner: unset → cards');
    await expect(page.getByText('Services: checkout')).toBeVisible();
    await inspect(page, 'approval');
    await dashboard.button('Approve').click();
    await dashboard.expectApplied('Approved: Apply policy payments', 1);
  });

  await test.step('they see the owner, and can stop the calls to their dependency alone', async () => {
    await dashboard.goTo('Fleet');
    const own = dashboard.circuit('checkout', 'payments/charge');
    await expect(own).toContainText('Owner: cards');
    await expect(dashboard.circuit('checkout', 'stock/count').getByRole('button')).toHaveCount(0);
    await dashboard.force(own, 'Force open', { reason: 'Migration', prefix: 'payments/*', allServices: true });
    await expect(page.getByRole('article', { name: 'payments' })).toContainText('Owned by cards. Runbook');
    await inspect(page, 'owned-incident');
    expect(await pipeline('release', 'payments/*')).toMatchObject({ code: 0 });
    expect(await pipeline('force-open', 'stock/*', '--reason', 'Not ours')).toMatchObject({ code: 4 });
  });

  await test.step('their new policy waits to start as a canary, which is approved on the command line', async () => {
    await page.goto(`${server.url}/new-policy?endpoint=payments/charge`);
    await dashboard.button('Canary').click();
    await dashboard.field('Share of instances (%)').fill('100');
    await dashboard.button('Start the canary', dashboard.dialog).click();
    await page.getByRole('link', { name: 'See the request' }).click();
    await expect(page.getByText('You cannot approve your own change.')).toBeVisible();
    await expect(dashboard.button('Approve')).toBeDisabled();
    expect((await pipeline('change', 'show', '2')).out).toMatch(/\+ payments-charge.*services: checkout/s);
    expect(await pipeline('change', 'approve', '2', '--wait')).toMatchObject({ code: 0 });
    await page.getByRole('link', { name: 'payments-charge' }).click();
    await expect(dashboard.region('Canary')).toContainText('Started by pia@example.com');
    await inspect(page, 'new-canary');
    await dashboard.button('Promote').click();
    await page.getByRole('link', { name: 'See the request' }).click();
    await dashboard.button('Reject').click();
    await dashboard.field('Reason').fill('Too soon');
    await dashboard.confirm('Reject');
    await page.getByRole('link', { name: 'All requests' }).click();
    await expect(dashboard.rows('Change requests')).toHaveText([/Rejected/, /Approved/, /Approved/]);
    await inspect(page, 'approvals');
  });

  await test.step('an admin adds their pager on the dashboard', async () => {
    await dashboard.button('Sign out').click();
    await dashboard.open(server);
    await page.goto(`${server.url}/notifications`);
    await dashboard.button('New target').click();
    await dashboard.field('Name').fill('cards-pager');
    await dashboard.field('Format').selectOption('PagerDuty');
    await dashboard.field('Integration key').fill('k'.repeat(32));
    await dashboard.field('Events API address').fill(`${server.url}/unused`);
    await dashboard.field('Calls to these dependencies').fill('payments');
    await dashboard.field('Page when').selectOption('A breaker opens');
    await inspect(page, 'new-pager');
    await dashboard.confirm('Add target');
    await expect(dashboard.rows('Targets')).toContainText('calls to paymentsOnly circuit-opened');
  });

  await test.step('a restore keeps the limits, the routes and the requests, and rejects the one that waited', async () => {
    expect(await pipeline('policy', 'delete', 'payments')).toMatchObject({ code: 9 });
    expect(await server.run('backup', join(folder, 'backup'))).toMatchObject({ code: 0 });
    await server.stop();
    const restored = await Server.prepare(cleanup, settings);
    expect(await restored.run('restore', join(folder, 'backup'))).toMatchObject({ code: 0 });
    await restored.start();
    expect(await restored.api.list('/tokens')).toContainEqual(
      expect.objectContaining({ name: 'cards-ci', dependencies: ['payments'] }),
    );
    expect((await adminOf(restored)('target', 'list')).out).toMatch(/calls to payments +circuit-opened +unconfirmed/);
    expect(await restored.api.list('/change-requests')).toMatchObject([
      { status: 'rejected', reason: 'It came from a backup' },
      { reason: 'Too soon' },
      { decidedBy: 'cards-ci' },
      { decidedBy: 'pia@example.com' },
    ]);

    writeFileSync(file, 'name: payments-charge\nendpoint: payments/charge\n');
    expect(await adminOf(restored)('apply', file)).toMatchObject({ code: 9 });
    expect((await adminOf(restored)('change', 'show', '5')).err).toContain('also ends the canary of payments-charge');
  });
});
