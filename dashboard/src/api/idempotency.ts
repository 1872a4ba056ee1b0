/** After this long, the same request is taken for a new wish. */
const KEPT_MILLIS = 5 * 60_000;

let unanswered: { request: string; key: string; sent: number } | undefined;

/** `crypto.randomUUID` exists only on HTTPS and localhost. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** The same key for as long as this very write is repeated with no answer, so that the server makes it once. */
export function keyFor(request: string): string {
  if (unanswered?.request !== request || Date.now() - unanswered.sent > KEPT_MILLIS) {
    unanswered = { request, key: randomKey(), sent: Date.now() };
  }
  return unanswered.key;
}

export function answered(key: string): void {
  if (unanswered?.key === key) {
    unanswered = undefined;
  }
}
