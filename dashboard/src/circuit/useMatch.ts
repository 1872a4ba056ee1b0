import { keepPreviousData, queryOptions, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Match } from '../api/types';
import type { Scope } from '../override/wording';

function matchQuery({ endpoint, service, instance }: Scope) {
  const query = { endpoint, service, instance };
  return queryOptions({
    queryKey: ['circuits', 'match', query],
    queryFn: () => bodyOf(api.GET('/api/v1/matches', { params: { query } })),
    meta: { aside: true },
    gcTime: 0,
  });
}

export function useMatch(scope: Scope) {
  return useQuery({ ...matchQuery(scope), enabled: scope.endpoint !== '', placeholderData: keepPreviousData });
}

export function describeMiss({ nearestEndpoint, nearestService }: Match): string {
  const meant = [nearestEndpoint, nearestService].filter(Boolean).join(' and ');
  return `This matches no circuit that is running now. ${meant ? `Did you mean ${meant}?` : 'Is the name spelt right?'}`;
}

/** Gives the doubts about a scope. A preview that fails must not stand in the way of an urgent change. */
export function useScopeDoubts(): (scope: Scope) => Promise<string[]> {
  const client = useQueryClient();
  return (scope) =>
    client.query({ ...matchQuery(scope), staleTime: 2000 }).then(
      (match) => (match.circuitCount === 0 ? [describeMiss(match)] : []),
      () => [],
    );
}

/** Names to offer while one is typed. */
export function useNames(kind: 'endpoints' | 'services', typed: string): string[] {
  const query = { search: typed, limit: 50 };
  const { data } = useQuery({
    queryKey: ['names', kind, query],
    queryFn: () => bodyOf(api.GET(`/api/v1/${kind}`, { params: { query } })),
    placeholderData: keepPreviousData,
    meta: { aside: true },
  });
  return data?.items ?? [];
}
