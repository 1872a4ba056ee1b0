import { useQuery } from '@tanstack/react-query';
import { allPages, api } from '../api/client';

export function useAgents() {
  return useQuery({
    queryKey: ['agents'],
    queryFn: () =>
      allPages(
        (query) => api.GET('/api/v1/agents', { params: { query } }),
        (agent) => agent.startId,
      ),
  });
}
