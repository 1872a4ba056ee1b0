import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { hasStatus } from '../api/ApiError';
import { allPages, api, bodyOf } from '../api/client';

function unlessMissing<T>(fallback: T) {
  return (error: unknown) => {
    if (hasStatus(error, 404)) {
      return fallback;
    }
    throw error;
  };
}

export function usePolicies(search: string | undefined, cursor: string | undefined) {
  const query = { search, cursor, limit: 50 };
  return useQuery({
    queryKey: ['policies', 'list', query],
    queryFn: () => bodyOf(api.GET('/api/v1/policies', { params: { query } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useDeletedPolicies(search: string | undefined) {
  const query = { search, limit: 10 };
  return useQuery({
    queryKey: ['policies', 'deleted', query],
    queryFn: () => bodyOf(api.GET('/api/v1/deleted-policies', { params: { query } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** Null when there is none by that name. */
export function usePolicy(name: string) {
  return useQuery({
    queryKey: ['policies', 'one', name],
    queryFn: () =>
      bodyOf(api.GET('/api/v1/policies/{name}', { params: { path: { name } } })).catch(unlessMissing(null)),
    // An edit must not start from the copy of an earlier visit.
    gcTime: 0,
  });
}

export function usePolicyHistory(name: string) {
  return useQuery({
    queryKey: ['policies', 'history', name],
    gcTime: 0,
    queryFn: () =>
      allPages(
        (query) => api.GET('/api/v1/policies/{name}/history', { params: { path: { name }, query } }),
        (entry) => entry.version,
      ).catch(unlessMissing([])),
  });
}
