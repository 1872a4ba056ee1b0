import { expect } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The embedded Postgres that runs from this data directory, if any. */
export function postgresProcess(dataDirectory: string): number | undefined {
  const pidFile = join(dataDirectory, 'postgres', 'postmaster.pid');
  const pid = existsSync(pidFile) ? Number.parseInt(readFileSync(pidFile, 'utf8')) : NaN;
  if (!(pid > 0)) {
    return undefined;
  }
  // The file may have outlived its process, and the number may now be another's.
  const command = spawnSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  if (command.error) {
    throw command.error;
  }
  return command.stdout.includes(dataDirectory) ? pid : undefined;
}

/** Postgres outlives a JVM that is killed outright. */
export async function stopPostgres(dataDirectory: string): Promise<void> {
  const pid = postgresProcess(dataDirectory);
  if (pid !== undefined) {
    process.kill(pid, 'SIGINT');
    await expect.poll(() => postgresProcess(dataDirectory), { message: 'Postgres stops' }).toBeUndefined();
  }
}
