import { Agent } from '../support/Agent';
import { Cleanup } from '../support/Cleanup';
import type { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';
import { IdentityProvider } from '../support/IdentityProvider';
import { freePort } from '../support/machine';
import { postgresUrl } from '../support/postgres';
import { Server } from '../support/Server';
import { tlsProxy } from '../support/tlsProxy';

const SIGN_ON = 'Continue with single sign-on';

const shared = new Cleanup();
const cookies: string[] = [];
let provider: IdentityProvider;
let first: Server;
let second: Server;
let proxy: string;

async function signOn(dashboard: Dashboard, address: string, choice: string) {
  await dashboard.page.goto(address);
  await dashboard.button(SIGN_ON).click();
  await dashboard.page.getByRole('link', { name: choice }).click();
}

// They share two replicas, which start while the provider is down. The last test reads what the others made them log.
test.describe.configure({ mode: 'serial' });
test.use({ ignoreHTTPSErrors: true });

test.beforeAll(async () => {
  provider = new IdentityProvider(shared, await freePort());
  const settings = { ...provider.settings, FUSEBOX_TRUSTED_PROXIES: '127.0.0.1' };
  first = await Server.launch(shared, settings);
  second = await Server.launch(shared, {
    ...settings,
    FUSEBOX_DB_URL: postgresUrl(first.dataDirectory),
    FUSEBOX_ADMIN_TOKEN: first.adminToken,
    FUSEBOX_AGENT_TOKEN: first.agentToken,
  });
  proxy = await tlsProxy(shared, (path) => (path.startsWith('/api/v1/sso?') ? second : first).port);
});

test.afterEach(async ({ context }) => {
  cookies.push(...(await context.cookies()).map(({ value }) => value));
});

test.afterAll(() => shared.run());

test('with the provider down, the page says so and tokens work', async ({ page, dashboard }) => {
  await page.goto(`${first.url}/timeline`);
  await dashboard.button(SIGN_ON).click();
  await expect(page.getByRole('alert')).toContainText('The identity provider cannot be reached');

  await dashboard.enterToken(first.adminToken);
  await expect(dashboard.heading('Timeline')).toBeVisible();
  expect((await page.request.get(`${first.url}/q/health/ready`)).status()).toBe(200);
});

test.describe('once the provider is up', () => {
  test.beforeAll(() => provider.start(first.url, proxy));

  test('a person returns to their page, and the audit trail names them', async ({ page, context, dashboard }) => {
    await first.api.savePolicy('doomed', { endpoint: 'doomed/*' });

    await signOn(dashboard, `${first.url}/policy?name=doomed`, 'olga');

    await expect(page).toHaveURL(`${first.url}/policy?name=doomed`);
    await expect(page.getByRole('banner')).toContainText('olga@example.com (operator)');
    await dashboard.button('Delete').click();
    await dashboard.confirm('Delete policy');
    await dashboard.goTo('Timeline');
    await expect(page.getByText('olga@example.com deleted policy doomed')).toBeVisible();
    const own = (await context.cookies()).filter(({ domain }) => domain === '127.0.0.1');
    expect(own).toMatchObject([{ name: `fusebox-session-${first.port}`, httpOnly: true }]);
    expect(Math.round(((own[0]?.expires ?? 0) - Date.now() / 1000) / 3600), 'hours').toBe(12);

    await dashboard.button('Sign out').click();
    await expect(dashboard.heading('Sign in')).toBeVisible();
  });

  test('behind a TLS proxy and under a prefix, another replica takes the callback', async ({
    page,
    context,
    dashboard,
  }) => {
    await signOn(dashboard, `${proxy}/`, 'ada');

    await expect(page.getByRole('banner')).toContainText('ada@example.com (admin)');
    await expect(page).toHaveURL(`${proxy}/`);
    expect(await context.cookies(`${proxy}/api/v1/session`)).toMatchObject([{ secure: true, sameSite: 'Strict' }]);
    const link = await page.evaluate(async () => (await fetch('api/v1/sign-in-links', { method: 'POST' })).text());
    expect(link).toContain('you came through single sign-on');
  });

  test('a person with no role is told so', async ({ page, dashboard }) => {
    await signOn(dashboard, first.url, 'nemo');

    await expect(page.getByRole('alert')).toContainText('none of your groups has a role');
    expect((await page.request.get(`${first.url}/api/v1/session`)).status()).toBe(401);
    await expect.poll(() => first.program?.output).toContain('nemo@example.com, who has [guests]');
  });

  test('a sign-on that is cancelled, or has a wrong code or state, lets nobody in', async ({ page, dashboard }) => {
    await signOn(dashboard, first.url, 'cancel');
    await expect(page.getByRole('alert')).toContainText('Single sign-on was cancelled');

    const begun = await page.request.get(`${first.url}/api/v1/sso`, { maxRedirects: 0 });
    const state = new URL(begun.headers().location ?? '').searchParams.get('state') ?? '';
    expect((await page.request.get(`${first.url}/api/v1/session`)).status()).toBe(401);
    for (const query of ['code=wrong&state=wrong', `code=wrong&state=${state}`]) {
      const reply = await page.request.get(`${first.url}/api/v1/sso?${query}`, { maxRedirects: 0 });
      expect(reply.headers().location).toBe('../../sign-in#sso=failed');
    }
    expect((await page.request.get(`${first.url}/api/v1/session`)).status()).toBe(401);
    await expect.poll(() => first.program?.output).toContain('invalid_grant');
  });

  test('failed sign-ons are limited, and a token still signs in', async ({ page, dashboard }) => {
    const callback = async () => {
      const reply = await page.request.get(`${second.url}/api/v1/sso?code=guess&state=guess`, { maxRedirects: 0 });
      return reply.headers().location;
    };

    await expect.poll(callback, { intervals: [0] }).toContain('sso=too-many');

    await dashboard.open(second);
  });

  test('no secret is in the output', async ({ cleanup, page, dashboard }) => {
    const named = await first.api.makeToken({ name: 'script', role: 'viewer' });
    const mistyped = `${named}x`;
    await page.goto(first.url);
    await dashboard.enterToken(mistyped);
    await expect(page.getByRole('alert')).toContainText('does not know that token');
    for (const agentToken of [mistyped, named]) {
      const agent = Agent.start(cleanup, { url: first.url, agentToken }, 'stranger', 'stranger-1');
      await expect.poll(() => agent.problem()).toContain('token');
    }
    const { password } = new URL(postgresUrl(first.dataDirectory));
    const secrets = [first.adminToken, first.agentToken, named, provider.clientSecret, password];

    for (const server of [second, first]) {
      await server.stop();
      const output = (await server.program?.result())?.output;
      expect(output).toContain('Fusebox is running');
      expect([...secrets, ...provider.issued, ...cookies].filter((secret) => output?.includes(secret))).toEqual([]);
    }
  });
});
