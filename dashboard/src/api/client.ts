import createClient from 'openapi-fetch';
import { ApiError } from './ApiError';
import { basePath } from './basePath';
import { send } from './send';
import type { Paths, Problem } from './types';

export const api = createClient<Paths>({ baseUrl: basePath, fetch: send });

interface Reply<T> {
  data?: T;
  /** A proxy's error page is text, or nothing. */
  error?: Problem | string;
  response: Response;
}

/** The body of a successful reply. Anything else is thrown as an {@link ApiError}. */
export async function bodyOf<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request.catch((failure: unknown) => {
    throw failure instanceof ApiError ? failure : new ApiError('The control plane did not answer.');
  });
  if (response.ok) {
    return data as T;
  }
  const problem = typeof error === 'object' ? error : undefined;
  const detail = problem?.detail ?? `The control plane answered with status ${response.status}.`;
  throw new ApiError(detail, response.status, problem?.field, problem?.changeRequest);
}

interface Page<T> {
  items: T[];
  nextCursor?: string;
}

/** A whole list, however many pages it takes. */
export async function allPages<T>(
  fetchPage: (query: { limit: number; cursor?: string }) => Promise<Reply<Page<T>>>,
  identify: (item: T) => string | number,
): Promise<T[]> {
  // An item whose state changes between two requests can come on both pages.
  const items = new Map<string | number, T>();
  let cursor: string | undefined;
  do {
    const page = await bodyOf(fetchPage({ limit: 1000, cursor }));
    page.items.forEach((item) => items.set(identify(item), item));
    cursor = page.nextCursor;
  } while (cursor !== undefined);
  return [...items.values()];
}
