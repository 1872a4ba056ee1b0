import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { inspect } from '../support/inspect';
import { Server } from '../support/Server';

const PAGES = {
  fleet: '/',
  map: '/?view=map',
  circuit: '/circuit?service=checkout&endpoint=payments/charge&range=5m',
  policies: '/policies',
  policy: '/policy?name=payments',
  'new-policy': '/new-policy',
  import: '/import',
  limits: '/limits',
  limit: '/limit?policy=payments',
  overrides: '/overrides',
  instances: '/instances',
  timeline: '/timeline',
  tokens: '/tokens',
  notifications: '/notifications',
  restore: '/restore',
};

test('every page is accessible and fits, wide and light and narrow and dark, in each kind of fleet', async ({
  cleanup,
  page,
  dashboard,
}) => {
  test.slow();
  const server = await Server.launch(cleanup);
  await dashboard.open(server);
  async function visit(fleet: string, names = Object.keys(PAGES) as (keyof typeof PAGES)[]) {
    for (const name of names) {
      await page.goto(server.url + PAGES[name]);
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
      await inspect(page, `${fleet}-${name}`);
    }
  }

  await visit('empty', [
    'fleet',
    'policies',
    'limits',
    'limit',
    'overrides',
    'instances',
    'timeline',
    'notifications',
    'restore',
  ]);

  await server.api.savePolicy('payments', {
    endpoint: 'payments/*',
    timeout: { perAttempt: '2s' },
    breaker: { windowCalls: 2, openFor: '10m' },
    rateLimit: { calls: 100_000, scope: 'fleet', shared: true },
  });
  const crowd = new Crowd(cleanup);
  const calls = {
    checkout: ['payments/charge', `stock/${'a-very-long-name'.repeat(10)}`],
    storefront: ['checkout/order', 'catalog/list'],
  };
  for (const [service, endpoints] of Object.entries(calls)) {
    for (const [number, endpoint] of endpoints.entries()) {
      await (await crowd.connect(server, service, `${service}-${number}`)).keepCalling(endpoint);
    }
  }
  await expect.poll(() => server.api.list('/circuits', { withoutPolicy: 'true' })).toHaveLength(3);
  await visit('healthy', ['fleet', 'circuit']);

  const sick = await crowd.connect(server, 'checkout', 'checkout-sick');
  await sick.expectVersion('payments/charge', 1);
  await sick.call('payments/charge', 'fail');
  await sick.call('payments/charge', 'fail');
  await server.api.ok('POST', '/overrides', {
    action: 'force-open',
    endpoint: 'catalog/*',
    reason: 'Bad deploy, rolling back',
  });
  const target = { name: 'nowhere', url: `${server.url}/no/such/hook` };
  const { target: added } = await server.api.ok<{ target: { id: string } }>('POST', '/notification-targets', target);
  await server.api.ok('POST', `/notification-targets/${added.id}/test`);
  await expect.poll(() => server.api.list('/circuits', { state: 'open' })).toHaveLength(1);
  await expect.poll(() => server.api.list('/rate-limits')).toHaveLength(1);
  await visit('incident');

  await page.goto(server.url);
  await dashboard.button('Stop all calls').click();
  await expect(dashboard.dialog).toContainText('Reaches');
  await inspect(page, 'incident-dialog');
});
