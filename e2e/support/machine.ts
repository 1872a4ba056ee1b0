import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Cleanup } from './Cleanup';

export const REPOSITORY = join(import.meta.dirname, '..', '..');

/** The same Java that the Maven wrapper builds with. */
export const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java';

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

export function temporaryDirectory(cleanup: Cleanup): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'fusebox-e2e-')));
  cleanup.add(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}

/** The caller's environment, with these in place of all its own Fusebox settings. */
export function environmentWith(settings: Record<string, string>): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('FUSEBOX_'));
  return { ...Object.fromEntries(inherited), ...settings };
}
