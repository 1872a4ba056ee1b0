import { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';
import { IdentityProvider } from '../support/IdentityProvider';
import { freePort } from '../support/machine';
import { Server } from '../support/Server';

const OUTCOMES = {
  'nested-roles': 'nested-roles@example.com (operator)',
  'userinfo-only': 'userinfo-only@example.com (admin)',
  'verified-address': 'verified-address@example.com (viewer)',
  overage: 'more groups than your identity provider will send',
  nemo: 'none of your groups has a role',
};

test('a role comes from a nested claim, the userinfo or a verified address, and an overage is named', async ({
  cleanup,
  browser,
}) => {
  const provider = new IdentityProvider(cleanup, await freePort());
  const server = await Server.launch(cleanup, {
    ...provider.settings,
    FUSEBOX_OIDC_GROUPS_CLAIM: 'realm_access.roles',
    FUSEBOX_OIDC_VIEWER_EMAILS: '@example.com',
  });
  await provider.start(server.url);

  for (const [person, outcome] of Object.entries(OUTCOMES)) {
    const dashboard = new Dashboard(await browser.newPage());
    cleanup.add(() => dashboard.page.close());
    await dashboard.page.goto(server.url);
    await dashboard.button('Continue with single sign-on').click();
    await dashboard.page.getByRole('link', { name: person }).click();
    await expect(dashboard.page.getByText(outcome)).toBeVisible();
  }
});
