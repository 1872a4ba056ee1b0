import { expect } from '@playwright/test';
import { execFileSync, spawnSync } from 'node:child_process';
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

/** How to reach the embedded Postgres that runs from this data directory, as if it were a user's own. */
export function postgresUrl(dataDirectory: string): string {
  const port = readFileSync(join(dataDirectory, 'postgres', 'postmaster.pid'), 'utf8').split('\n')[3];
  const password = readFileSync(join(dataDirectory, 'postgres-password'), 'utf8');
  return `postgres://postgres:${password}@127.0.0.1:${port}/postgres`;
}

/** A process that serves one of the server's connections. */
export function postgresBackend(dataDirectory: string): number {
  const processes = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  const backend = new RegExp(`^ *(\\d+) +${postgresProcess(dataDirectory)} postgres: postgres postgres `, 'm');
  const pid = Number(backend.exec(processes)?.[1]);
  expect(pid, 'a backend').toBeGreaterThan(0);
  return pid;
}

/** Postgres outlives a JVM that is killed outright. */
export async function stopPostgres(dataDirectory: string): Promise<void> {
  const pid = postgresProcess(dataDirectory);
  if (pid !== undefined) {
    process.kill(pid, 'SIGINT');
    await expect.poll(() => postgresProcess(dataDirectory), { message: 'Postgres stops' }).toBeUndefined();
  }
}
