import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Cleanup } from '../support/Cleanup';
import { expect, test } from '../support/fixtures';
import { printed } from '../support/launcher';
import { freePort, JAVA, REPOSITORY, temporaryDirectory } from '../support/machine';
import { stopPostgres } from '../support/postgres';
import { Program } from '../support/Program';

const NOT_AS_ROOT = process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];

/** Unpacks the archive under a path with a space, for a user who is not root and calls it through a link. */
async function install(cleanup: Cleanup) {
  const top = temporaryDirectory(cleanup);
  const home = join(top, 'my home');
  mkdirSync(home);
  chmodSync(top, 0o755);
  chmodSync(home, 0o777);
  const built = join(REPOSITORY, 'cli', 'target');
  const archive = String(readdirSync(built).find((name) => name.endsWith('.tar.gz')));
  execFileSync('tar', ['-xzf', join(built, archive), '-C', home]);
  const name = archive.replace('.tar.gz', '');
  symlinkSync(join(name, 'bin', 'fusebox'), join(home, 'fusebox'));
  const port = String(await freePort());
  const start = (command: string[], settings: Record<string, string> = {}) =>
    new Program(cleanup, 'sh', ['-c', 'cd && exec "$@"', '-', ...NOT_AS_ROOT, ...command], {
      HOME: home,
      FUSEBOX_PORT: port,
      ...settings,
    });
  return { home, unpacked: join(home, name), url: `http://127.0.0.1:${port}`, start };
}

test('from the archive alone, a user gets started as the manual says, and restores a backup', async ({ cleanup }) => {
  const { home, unpacked, url, start } = await install(cleanup);
  const data = join(home, '.fusebox', 'data');
  cleanup.add(() => stopPostgres(data));
  const run = (...words: string[]) => start(['./fusebox', ...words]).result();
  const manual = readFileSync(join(unpacked, 'docs', 'getting-started', 'first-steps.md'), 'utf8');
  writeFileSync(join(home, 'Checkout.java'), String(/```java\n(.*?)```/s.exec(manual)?.[1]));
  writeFileSync(join(home, 'payments.yaml'), String(/echo '(.*)' \| fusebox apply/.exec(manual)?.[1]));

  const server = start(['./fusebox', 'serve']);
  await server.nextLine(/tokens are in/);
  const tokens = parseEnv(readFileSync(join(data, 'agent.env'), 'utf8')) as Record<string, string>;
  const agent = join(
    unpacked,
    'lib',
    String(readdirSync(join(unpacked, 'lib')).find((name) => name.startsWith('fusebox-agent'))),
  );
  const checkout = start([JAVA, '-cp', agent, 'Checkout.java'], {
    FUSEBOX_URL: url,
    FUSEBOX_TOKEN: String(tokens.FUSEBOX_AGENT_TOKEN),
  });
  await checkout.nextLine(/^paid/);
  expect(await run('apply', 'payments.yaml', '--wait')).toMatchObject({ code: 0 });

  writeFileSync(join(home, 'outage'), '');
  await checkout.nextLine(/CircuitOpenException/);
  await expect.poll(async () => (await run('status')).output).toContain('payments/charge');
  rmSync(join(home, 'outage'));
  await checkout.nextLine(/^paid/);

  expect(await run('backup', 'my backup.gz')).toMatchObject({ code: 0 });
  await server.stop();
  expect(
    await start(['./fusebox', 'restore', 'my backup.gz'], { FUSEBOX_DATA_DIR: 'restored' }).result(),
  ).toMatchObject({ code: 0 });
});

test('the demo runs from the archive, which keeps its notices', async ({ cleanup, page }) => {
  const { unpacked, start } = await install(cleanup);

  await page.goto(await printed(start(['./fusebox', 'demo']), 'Sign in'));

  await expect(page.getByRole('row').filter({ hasText: 'payments/charge' })).toBeVisible();
  expect(readFileSync(join(unpacked, 'licenses', 'dashboard.txt'), 'utf8')).toContain('react');
  expect(readFileSync(join(unpacked, 'licenses', 'server.txt'), 'utf8')).toContain('quarkus-core');
});
