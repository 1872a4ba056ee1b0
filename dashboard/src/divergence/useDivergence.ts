import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { allPages, api, bodyOf } from '../api/client';
import type { Divergence } from '../api/types';

export interface Comparison extends Divergence {
  /** Services with diverged instances that have not sent what they hold, so that their differences are not known. */
  awaited: string[];
}

async function compare(): Promise<Comparison> {
  const diverged = await allPages(
    (paging) => api.GET('/api/v1/agents', { params: { query: { ...paging, status: 'diverged' } } }),
    (agent) => agent.service,
  );
  const divergence = await bodyOf(api.GET('/api/v1/divergence'));
  const awaited = diverged.map((agent) => agent.service).filter((service) => !divergence.services.includes(service));
  return { ...divergence, awaited };
}

/** The number of diverged instances is in the key, since it changes under another topic. */
export function useComparison(diverged: number | undefined) {
  return useQuery({
    queryKey: ['divergence', diverged],
    queryFn: compare,
    placeholderData: (earlier) => earlier,
    gcTime: 0,
  });
}

export function useRecovery(step: 'adoption' | 'declaration') {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => bodyOf(api.POST(`/api/v1/divergence/${step}`)),
    onSettled: () => void client.invalidateQueries(),
  });
}
