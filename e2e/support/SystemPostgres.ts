import { expect } from '@playwright/test';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Cleanup } from './Cleanup';
import { freePort, temporaryDirectory } from './machine';
import { Program } from './Program';

const DEBIAN = '/usr/lib/postgresql';

function findPrograms(): string {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...versions.reverse()];
  const found = folders.find((folder) => ['initdb', 'pg_dump'].every((name) => existsSync(join(folder, name))));
  if (!found) {
    throw new Error('Found no Postgres with initdb and pg_dump. Install the postgresql package.');
  }
  return found;
}

function start(cleanup: Cleanup, name: string, ...args: string[]): Program {
  const command = [join(findPrograms(), name), ...args];
  // Postgres refuses to run as root.
  return new Program(cleanup, 'env', process.getuid?.() === 0 ? ['unshare', '-U', ...command] : command);
}

async function run(cleanup: Cleanup, name: string, ...args: string[]): Promise<void> {
  const { code, output } = await start(cleanup, name, ...args).result();
  expect(code, `${name}: ${output}`).toBe(0);
}

export function psql(cleanup: Cleanup, url: string, statement: string): Promise<void> {
  return run(cleanup, 'psql', '--no-psqlrc', '--dbname', url, '--command', statement);
}

/** Takes statements line by line, and answers with bare values. */
export function psqlSession(cleanup: Cleanup, url: string): Program {
  return start(cleanup, 'psql', '--no-psqlrc', '--dbname', url, '--tuples-only', '--no-align');
}

/** A cluster from the machine's own Postgres. The embedded one has no pg_dump, and an older pg_dump refuses it. */
export class SystemPostgres {
  readonly url: string;
  private readonly cluster: string;

  private constructor(
    private readonly cleanup: Cleanup,
    readonly port: number,
    private readonly program: Program,
  ) {
    this.cluster = `postgres://postgres@127.0.0.1:${port}`;
    this.url = `${this.cluster}/fusebox`;
  }

  static async launch(cleanup: Cleanup): Promise<SystemPostgres> {
    const folder = temporaryDirectory(cleanup);
    const options = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
    await run(cleanup, 'initdb', ...options, folder);
    const postgres = await SystemPostgres.startOn(cleanup, folder);
    await postgres.empty();
    return postgres;
  }

  private static async startOn(cleanup: Cleanup, folder: string): Promise<SystemPostgres> {
    const port = await freePort();
    const program = start(cleanup, 'postgres', '-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F');
    cleanup.add(() => program.stop('SIGINT'));
    await expect.poll(() => program.output).toMatch(/ready to accept (read-only )?connections/);
    return new SystemPostgres(cleanup, port, program);
  }

  /** Starts a streaming standby of this one. */
  async standby(): Promise<SystemPostgres> {
    const folder = temporaryDirectory(this.cleanup);
    const options = ['--write-recovery-conf', '--checkpoint=fast', '--no-sync'];
    await run(this.cleanup, 'pg_basebackup', ...options, '--pgdata', folder, '--dbname', this.url);
    return SystemPostgres.startOn(this.cleanup, folder);
  }

  run(statement: string): Promise<void> {
    return psql(this.cleanup, this.url, statement);
  }

  /** A standby that is connected gets all that was written. */
  async stop(): Promise<void> {
    await this.program.stop('SIGINT');
  }

  async empty(): Promise<void> {
    await psql(this.cleanup, `${this.cluster}/postgres`, 'drop database if exists fusebox with (force)');
    await psql(this.cleanup, `${this.cluster}/postgres`, 'create database fusebox');
  }

  /** Gives the file's path. */
  async dump(): Promise<string> {
    const file = join(temporaryDirectory(this.cleanup), 'fusebox.dump');
    await run(this.cleanup, 'pg_dump', '--format=custom', '--file', file, this.url);
    return file;
  }

  restore(file: string): Promise<void> {
    return run(this.cleanup, 'pg_restore', '--clean', '--if-exists', '--dbname', this.url, file);
  }
}
