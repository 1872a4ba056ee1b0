import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { hasStatus } from '../api/ApiError';
import { allPages, api, bodyOf } from '../api/client';
import type { LimitShare, Paths } from '../api/types';
import { type LimitName, limitPath } from './names';

type LimitQuery = NonNullable<Paths['/api/v1/rate-limits']['get']['parameters']['query']>;

const POLL_MILLIS = 2000;

/** Leases are not announced on the live stream, so these ask again and again, while the tab is in view. */
const POLLED = {
  refetchInterval: ({ state }: { state: { error: Error | null } }) => !hasStatus(state.error, 400) && POLL_MILLIS,
  gcTime: 0,
};

export function useLimits(query: LimitQuery) {
  return useQuery({
    queryKey: ['limits', 'list', query],
    queryFn: () => bodyOf(api.GET('/api/v1/rate-limits', { params: { query } })),
    placeholderData: keepPreviousData,
    ...POLLED,
  });
}

/** The limit with all its shares, or null if no instance is taking it. */
export function useLimit(name: LimitName) {
  return useQuery({
    queryKey: ['limits', 'one', name],
    queryFn: async () => {
      const [limits, shares] = await Promise.all([
        allPages(
          (page) => api.GET('/api/v1/rate-limits', { params: { query: { ...page, policy: name.policy } } }),
          limitPath,
        ),
        allShares(name),
      ]);
      const limit = limits.find((one) => limitPath(one) === limitPath(name));
      return limit ? { limit, shares } : null;
    },
    ...POLLED,
  });
}

/** Not by `allPages`, which would merge an instance that has restarted with its silent predecessor of the same name. */
async function allShares(name: LimitName, cursor?: string): Promise<LimitShare[]> {
  const query = { ...name, limit: 1000, cursor };
  const { items, nextCursor } = await bodyOf(api.GET('/api/v1/rate-limit-shares', { params: { query } }));
  return nextCursor ? [...items, ...(await allShares(name, nextCursor))] : items;
}

/** Unless it is polled, it is fetched as seldom as any other query. */
export function useFleetDecisions({ polled }: { polled: boolean }) {
  return useQuery({
    queryKey: ['limits', 'decisions'],
    queryFn: () => bodyOf(api.GET('/api/v1/fleet-decisions')),
    meta: { aside: true },
    ...(polled && POLLED),
  });
}
