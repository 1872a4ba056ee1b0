import { QueryClient, QueryObserver } from '@tanstack/react-query';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createRefresher } from './refresher';

const FETCH_MILLIS = 1000;

/** A list on a slow server, which answers with what it held when the request came. */
function watchSlowList() {
  const client = new QueryClient();
  const refresh = createRefresher(client);
  const server = { version: 0, requests: 0 };
  const queryFn = () => {
    server.requests++;
    return new Promise<number>((resolve) => setTimeout(resolve, FETCH_MILLIS, server.version));
  };
  const observer = new QueryObserver(client, { queryKey: ['circuits'], queryFn });
  observer.subscribe(() => undefined);
  return {
    server,
    shown: () => observer.getCurrentResult().data,
    change: () => {
      server.version++;
      refresh('circuits');
    },
  };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe('refetching', () => {
  it('does not miss a change that is announced during the first fetch', async () => {
    const list = watchSlowList();
    await vi.advanceTimersByTimeAsync(FETCH_MILLIS / 2);
    list.change();
    await vi.advanceTimersByTimeAsync(2 * FETCH_MILLIS);
    expect(list.shown()).toBe(1);
  });

  it('keeps up with changes that come faster than a fetch, and ends on the last', async () => {
    const list = watchSlowList();
    for (let change = 0; change < 100; change++) {
      list.change();
      await vi.advanceTimersByTimeAsync(FETCH_MILLIS / 10);
    }
    expect(list.shown()).toBeGreaterThan(70);

    await vi.advanceTimersByTimeAsync(3 * FETCH_MILLIS);
    expect(list.shown()).toBe(100);
    expect(list.server.requests).toBeLessThan(12);
  });
});
