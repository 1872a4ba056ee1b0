import { useQuery } from '@tanstack/react-query';
import { allPages, api } from '../api/client';
import type { Circuit } from '../api/types';

export function circuitKey({ service, endpoint }: Circuit): string {
  return JSON.stringify([service, endpoint]);
}

export function useCircuits() {
  return useQuery({
    queryKey: ['circuits'],
    queryFn: () => allPages((query) => api.GET('/api/v1/circuits', { params: { query } }), circuitKey),
  });
}
