import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cleanup } from '../support/Cleanup';
import { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';
import { freePort, temporaryDirectory } from '../support/machine';
import { Program } from '../support/Program';
import { Server } from '../support/Server';

const VERSION = '26.7.3';
const CLIENT_SECRET = 'a+secret%2Fwith:marks';
const PASSWORD = 'correct horse';

function user(username: string, more: object) {
  const credentials = [{ type: 'password', value: PASSWORD }];
  const names = { username, firstName: username, lastName: 'Example', email: `${username}@example.com` };
  return { ...names, enabled: true, emailVerified: true, credentials, ...more };
}

/** Its client has Keycloak's default mappers, which put the realm's roles in the access token alone. */
function realm(server: string) {
  return {
    realm: 'company',
    enabled: true,
    roles: { realm: [{ name: 'on-call' }] },
    clients: [{ clientId: 'fusebox', secret: CLIENT_SECRET, redirectUris: [`${server}/api/v1/sso`] }],
    users: [
      user('olga', { realmRoles: ['on-call'] }),
      user('ada', {}),
      user('unverified', { emailVerified: false }),
      user('nemo', {}),
    ],
  };
}

async function run(cleanup: Cleanup, command: string, ...args: string[]): Promise<void> {
  const { code, output } = await new Program(cleanup, command, args).result();
  expect(code, output).toBe(0);
}

/** Gives the issuer. */
async function startKeycloak(cleanup: Cleanup, server: string): Promise<string> {
  const folder = temporaryDirectory(cleanup);
  const artifact = `-Dartifact=org.keycloak:keycloak-quarkus-dist:${VERSION}:tar.gz`;
  await run(
    cleanup,
    './mvnw',
    '--batch-mode',
    '--non-recursive',
    'dependency:copy',
    artifact,
    `-DoutputDirectory=${folder}`,
  );
  await run(cleanup, 'tar', '-xzf', join(folder, `keycloak-quarkus-dist-${VERSION}.tar.gz`), '-C', folder);
  const home = join(folder, `keycloak-${VERSION}`);
  mkdirSync(join(home, 'data', 'import'), { recursive: true });
  writeFileSync(join(home, 'data', 'import', 'company-realm.json'), JSON.stringify(realm(server)));
  const port = await freePort();
  const args = ['start-dev', '--import-realm', '--http-host=127.0.0.1', `--http-port=${port}`];
  await new Program(cleanup, join(home, 'bin', 'kc.sh'), args).nextLine(/Listening on/, 300_000);
  return `http://localhost:${port}/realms/company`;
}

test('Keycloak signs people in by a realm role or a verified address, and nobody else', async ({
  cleanup,
  browser,
}) => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  await Server.launch(cleanup, {
    FUSEBOX_PORT: String(port),
    FUSEBOX_OIDC_ISSUER: await startKeycloak(cleanup, url),
    FUSEBOX_OIDC_CLIENT_ID: 'fusebox',
    FUSEBOX_OIDC_CLIENT_SECRET: CLIENT_SECRET,
    FUSEBOX_OIDC_GROUPS_CLAIM: 'realm_access.roles',
    FUSEBOX_OIDC_OPERATOR_GROUPS: 'on-call',
    FUSEBOX_OIDC_ADMIN_EMAILS: 'ada@example.com,unverified@example.com',
  });
  const signOn = async (username: string) => {
    const page = await browser.newPage();
    cleanup.add(() => page.close());
    await page.goto(url);
    await new Dashboard(page).button('Continue with single sign-on').click();
    await page.locator('#username').fill(username);
    await page.locator('#password').fill(PASSWORD);
    await page.locator('#password').press('Enter');
    return page;
  };

  await expect((await signOn('olga')).getByRole('banner')).toContainText('olga@example.com (operator)');
  await expect((await signOn('ada')).getByRole('banner')).toContainText('ada@example.com (admin)');
  for (const username of ['unverified', 'nemo']) {
    const page = await signOn(username);
    await expect(page.getByRole('alert')).toContainText('has a role');
    expect((await page.request.get(`${url}/api/v1/session`)).status()).toBe(401);
  }
});
