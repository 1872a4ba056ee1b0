import { basePath } from './basePath';
import { readFromTab, writeToTab } from './tabStorage';

/** After this long, the same request is taken for a new wish. */
const KEPT_MILLIS = 5 * 60_000;

const STORAGE_KEY = `fusebox-unanswered ${basePath}`;

interface Write {
  /** Of the request, whose body may hold a secret. */
  hash: number;
  key: string;
  sent: number;
}

let unanswered = (readFromTab(STORAGE_KEY) ?? []) as Write[];

function keep(writes: Write[]): void {
  unanswered = writes;
  writeToTab(STORAGE_KEY, writes);
}

/** Like `crypto.randomUUID`, `crypto.subtle` exists only on HTTPS and localhost. */
function hashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) {
    hash = (Math.imul(hash, 16_777_619) + text.charCodeAt(index)) | 0;
  }
  return hash;
}

function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/**
 * The same key for as long as this very write is repeated with no answer, also after a reload, so that the server makes it
 * once. Once something has been edited or released, a repeat of an earlier write is a new wish.
 */
export function keyFor(method: string, url: string, body: string | undefined): string {
  const hash = hashOf(JSON.stringify([method, url, body]));
  const recent = unanswered.filter(({ sent }) => Date.now() - sent <= KEPT_MILLIS);
  const write = recent.find((other) => other.hash === hash) ?? { hash, key: randomKey(), sent: Date.now() };
  keep(method === 'POST' ? [...recent.filter((other) => other !== write), write] : [write]);
  return write.key;
}

export function answered(key: string): void {
  keep(unanswered.filter((write) => write.key !== key));
}
