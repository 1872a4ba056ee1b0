import { expect } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Cleanup } from './Cleanup';
import { freePort, temporaryDirectory } from './machine';
import { Program } from './Program';

/**
 * Starts a Postgres that no server manages, from the binaries that one has unpacked in this data directory. Gives the URL
 * of an empty database, for an owner who is no superuser.
 */
export async function externalPostgres(cleanup: Cleanup, dataDirectory: string): Promise<string> {
  const unpacked = join(dataDirectory, 'postgres-binaries');
  const binaries = join(unpacked, String(readdirSync(unpacked)[0]), 'bin');
  const cluster = temporaryDirectory(cleanup);
  const port = await freePort();

  function start(name: string, ...args: string[]): Program {
    const command = [join(binaries, name), ...args];
    // Postgres refuses to run as root.
    return new Program(cleanup, 'env', process.getuid?.() === 0 ? ['unshare', '-U', ...command] : command);
  }

  const initdb = start(
    'initdb',
    '-D',
    cluster,
    '-U',
    'postgres',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--locale=C',
    '--no-sync',
  );
  expect(await initdb.exited, initdb.output).toBe(0);
  const setUp = start('postgres', '--single', '-D', cluster, 'postgres');
  setUp.writeLine('create role fusebox login');
  setUp.writeLine('create database fusebox owner fusebox');
  expect(await setUp.endInput(), setUp.output).toBe(0);
  const postgres = start('postgres', '-D', cluster, '-h', '127.0.0.1', '-p', String(port), '-k', '');
  cleanup.add(() => postgres.stop('SIGINT'));
  await expect.poll(() => postgres.output).toContain('ready to accept connections');
  return `postgres://fusebox@127.0.0.1:${port}/fusebox`;
}
