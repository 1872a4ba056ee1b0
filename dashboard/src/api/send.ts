import { answered, keyFor } from './idempotency';
import { acceptRisks } from './risks';
import type { Problem } from './types';

const PATIENCE_MILLIS = 15_000;

/** They take a body, but change nothing. */
const QUESTIONS = /\/api\/v1\/(policy-checks|policy-suggestions|replays|diffs|imports|mesh-exports|session)$/;

/** Like a proxy's error or a lost database, these do not say whether an earlier attempt was saved. */
const NOT_LOOKED_AT = [401, 408, 429];

async function questionIn(response: Response): Promise<Problem | undefined> {
  const problem = response.status === 409 ? ((await response.clone().json()) as Problem) : undefined;
  return problem?.confirmation ? problem : undefined;
}

/** Sends every request. A write takes effect once however often it is repeated, and a dangerous one is put to the user. */
export async function send(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (request.method === 'GET' || QUESTIONS.test(url.pathname)) {
    return fetch(request, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  }
  const { method } = request;
  const body = (await request.text()) || undefined;
  const key = keyFor(method, request.url, body);
  const headers = [...request.headers, ['Idempotency-Key', key] as [string, string]];
  for (;;) {
    const response = await fetch(url, { method, headers, body, signal: AbortSignal.timeout(PATIENCE_MILLIS) });
    const question = await questionIn(response);
    if (!question?.confirmation) {
      if (response.status < 500 && !NOT_LOOKED_AT.includes(response.status)) {
        answered(key);
      }
      return response;
    }
    await acceptRisks(question.risks ?? []);
    url.searchParams.set('confirm', question.confirmation);
  }
}
