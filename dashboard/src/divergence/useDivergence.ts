import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { useFleet } from '../instance/useFleet';

/** Who has been compared depends on the instances, which change under another topic. So their counts are in the key. */
export function useComparison(accept: string[]) {
  const instances = useFleet().data?.instances;
  return useQuery({
    queryKey: ['divergence', accept, instances],
    queryFn: () => bodyOf(api.GET('/api/v1/divergence', { params: { query: { accept } } })),
    placeholderData: (earlier) => earlier,
    gcTime: 0,
  });
}

export function useLateServices(): string[] {
  const query = useQuery({
    queryKey: ['divergence', 'progress'],
    queryFn: () => bodyOf(api.GET('/api/v1/divergence/progress')),
  });
  return query.data?.late ?? [];
}

export function useRecovery(route: 'adoption' | 'declaration') {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (query: { accept: string[]; reviewId: string }) =>
      bodyOf(api.POST(`/api/v1/divergence/${route}`, { params: { query } })),
    // Waits for the new differences, so that a refusal can show them.
    onError: () => client.invalidateQueries({ queryKey: ['divergence'] }),
    // The next step's dialog keeps the differences that it opens with, so they must be the new ones.
    onSuccess: async () => {
      await client.invalidateQueries({ queryKey: ['divergence'] });
      void client.invalidateQueries();
    },
  });
}
