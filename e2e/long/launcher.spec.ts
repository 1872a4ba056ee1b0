import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { Api } from '../support/Api';
import { fusebox } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { launch, printed, stillRunning, withDescendants } from '../support/launcher';
import { freePort, temporaryDirectory } from '../support/machine';
import { postgresProcess } from '../support/postgres';
import { Server } from '../support/Server';

test('serve makes its tokens, keeps every secret out of a log, and leaves nothing after Ctrl-C', async ({
  cleanup,
  page,
}) => {
  const FUSEBOX_PORT = String(await freePort());
  const { home, program } = await launch(cleanup, 'serve', { FUSEBOX_PORT });
  const data = join(home, '.fusebox', 'data');

  const forServices = readFileSync(await printed(program, 'token for services'), 'utf8');
  await page.goto((await fusebox({ FUSEBOX_PORT, FUSEBOX_DATA_DIR: data }, 'sign-in')).out);

  await expect(page.getByRole('heading', { name: 'Fleet' })).toBeVisible();
  expect(await printed(program, 'tokens are in')).toBe(join(data, 'tokens.env'));
  expect(program.output).not.toMatch(/Building|#code=/);
  expect(forServices).toMatch(/^FUSEBOX_AGENT_TOKEN=\w+\n$/);
  const started = [...withDescendants(program.pid), ...withDescendants(postgresProcess(data))];
  expect(started.length).toBeGreaterThan(1);
  await program.stop('SIGINT');
  expect(stillRunning(started)).toEqual([]);
});

test('deleting tokens.env ends the tokens that it held', async ({ cleanup }) => {
  const server = await Server.launch(cleanup, { FUSEBOX_ADMIN_TOKEN: '', FUSEBOX_AGENT_TOKEN: '' });
  const file = join(server.dataDirectory, 'tokens.env');
  const admin = () =>
    new Api(server.url, (parseEnv(readFileSync(file, 'utf8')) as Record<string, string>).FUSEBOX_ADMIN_TOKEN);
  const leaked = admin();
  await leaked.ok('GET', '/tokens');

  await server.stop();
  rmSync(file);
  await server.start();

  expect((await leaked.send('GET', '/tokens')).status).toBe(401);
  expect(await admin().list('/tokens')).toMatchObject([{ name: 'admin' }, { name: 'agent' }]);
});

for (const command of ['serve', 'demo']) {
  test(`${command} on a port that is taken says so in one sentence`, async ({ cleanup, server }) => {
    const { program } = await launch(cleanup, command, { FUSEBOX_PORT: String(server.port) });

    expect(await program.exited).toBe(1);
    await expect
      .poll(() => program.output.replace('Starting the control plane...\n', ''))
      .toBe(`Port ${server.port} is already in use; stop what is using it, or set FUSEBOX_PORT to a free port.\n`);
  });
}

test('a second server on a data directory is refused, and the first goes on', async ({ cleanup, server }) => {
  const settings = { FUSEBOX_PORT: String(await freePort()), FUSEBOX_DATA_DIR: server.dataDirectory };
  const { program } = await launch(cleanup, 'serve', settings);

  expect(await program.exited).toBe(1);
  await expect.poll(() => program.output).toContain('Another Fusebox server is using');
  await server.api.ok('GET', '/policies');
});

test('a missing Java is named in one sentence', async ({ cleanup }) => {
  const { home, program } = await launch(cleanup, 'demo', { JAVA_HOME: temporaryDirectory(cleanup) });

  expect(await program.exited).toBe(1);
  await expect.poll(() => program.output).toMatch(/^Fusebox needs Java 17 or later, [^\n]* was not found; [^\n]*\n$/);
  expect(existsSync(join(home, '.fusebox'))).toBe(false);
});
