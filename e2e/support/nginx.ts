import { expect } from '@playwright/test';
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Pair } from './Authority';
import type { Cleanup } from './Cleanup';
import { freePort, REPOSITORY, temporaryDirectory } from './machine';
import { Program } from './Program';

/** Text of deploy/nginx.conf, and what to put in its place. */
export type Edits = Record<string, string>;

/** Runs nginx on deploy/nginx.conf, changed only in its two ports and by these edits. Gives the port that it listens on. */
export async function startNginx(cleanup: Cleanup, upstreamPort: number, pair: Pair, edits: Edits = {}) {
  const folder = temporaryDirectory(cleanup);
  // Under root, its workers run as another user.
  chmodSync(folder, 0o755);
  const port = await freePort();
  const ports = { 'listen 443': `listen 127.0.0.1:${port}`, '127.0.0.1:7070': `127.0.0.1:${upstreamPort}` };
  let site = readFileSync(join(REPOSITORY, 'deploy', 'nginx.conf'), 'utf8');
  for (const [text, replacement] of Object.entries({ ...ports, ...edits })) {
    expect(site).toContain(text);
    site = site.replace(text, replacement);
  }
  mkdirSync(join(folder, 'fusebox'));
  copyFileSync(pair.certificate, join(folder, 'fusebox', 'fullchain.pem'));
  copyFileSync(pair.key, join(folder, 'fusebox', 'privkey.pem'));
  writeFileSync(join(folder, 'site.conf'), site);
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const main = `daemon off; pid pid; error_log stderr; events {} http { access_log off; ${buffers.join(' ')} include site.conf; }`;
  writeFileSync(join(folder, 'nginx.conf'), main);

  const path = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = new Program(cleanup, 'nginx', ['-e', 'stderr', '-p', folder, '-c', 'nginx.conf'], path);
  // It writes this file once it listens.
  await expect.poll(() => existsSync(join(folder, 'pid')) || nginx.output).toBe(true);
  return port;
}
