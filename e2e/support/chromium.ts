import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

const USUAL_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser that CHROMIUM names, as a path or a command, or else the first of the usual ones on PATH. */
export function findChromium(): string {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : USUAL_NAMES;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  if (!found) {
    throw new Error(`Found no browser (${names.join(', ')}). Install Chromium, or set CHROMIUM to its path.`);
  }
  return found;
}
