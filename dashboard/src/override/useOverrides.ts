import { useQuery } from '@tanstack/react-query';
import { allPages, api, bodyOf } from '../api/client';
import type { OverrideRequest } from '../api/types';
import { useChange } from '../instance/useChange';
import { describeOrder } from './wording';

export function useOverrides() {
  return useQuery({
    queryKey: ['overrides'],
    queryFn: () =>
      allPages(
        (query) => api.GET('/api/v1/overrides', { params: { query } }),
        (override) => override.id,
      ),
  });
}

export function useStartOverride() {
  return useChange({
    topic: 'overrides',
    send: (body: OverrideRequest) => bodyOf(api.POST('/api/v1/overrides', { body })),
    describe: (override) => `Started a ${describeOrder(override)}.`,
  });
}

export function useReleaseOverride() {
  return useChange({
    topic: 'overrides',
    send: ({ id, reason }: { id: string; reason?: string }) =>
      bodyOf(api.DELETE('/api/v1/overrides/{id}', { params: { path: { id }, query: { reason } } })),
    describe: (override) => `Released the ${describeOrder(override)}.`,
  });
}
