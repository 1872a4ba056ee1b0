import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';

const KEY = ['fleet'];

export function useFleet() {
  return useQuery({ queryKey: KEY, queryFn: () => bodyOf(api.GET('/api/v1/fleet')) });
}

export function useDismissService() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (service: string) => bodyOf(api.POST('/api/v1/dismissals', { body: { service } })),
    onSettled: () => client.invalidateQueries({ queryKey: KEY }),
  });
}
