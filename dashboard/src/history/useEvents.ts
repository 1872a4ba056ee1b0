import { useInfiniteQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';

const PAGE_SIZE = 100;

export function useEvents() {
  return useInfiniteQuery({
    queryKey: ['events'],
    queryFn: ({ pageParam: cursor }) =>
      bodyOf(api.GET('/api/v1/events', { params: { query: { limit: PAGE_SIZE, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    select: (data) => data.pages.flatMap((page) => page.items),
    // Each refetch reads every page that has been loaded, so the next visit starts with one again.
    gcTime: 0,
  });
}
