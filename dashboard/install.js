// Runs `npm ci` for the workspace, unless node_modules came from this very lock file on this kind of machine.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

const root = join(import.meta.dirname, '..');
const stamp = join(root, 'node_modules', '.installed-from');
const lock = createHash('sha256').update(readFileSync(join(root, 'package-lock.json')));
const wanted = `${lock.digest('hex')} ${process.platform} ${process.arch}\n`;

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  // The build needs the development tools even where NODE_ENV says production.
  const npm = spawnSync('npm ci --include=dev --ignore-scripts', { cwd: root, stdio: 'inherit', shell: true });
  if (npm.status !== 0) {
    process.exit(npm.status ?? 1);
  }
  writeFileSync(stamp, wanted);
}
