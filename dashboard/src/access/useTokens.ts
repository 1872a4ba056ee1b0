import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { allPages, api, bodyOf } from '../api/client';
import type { Token, TokenRequest } from '../api/types';

const KEY = ['tokens'];

export function useTokens() {
  return useQuery({
    queryKey: KEY,
    queryFn: () =>
      allPages(
        (query) => api.GET('/api/v1/tokens', { params: { query } }),
        (token) => token.id,
      ),
  });
}

export function useCreateToken() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: TokenRequest) => bodyOf(api.POST('/api/v1/tokens', { body })),
    // The answer holds the secret, which must go when its dialog does.
    gcTime: 0,
    onSettled: () => void client.invalidateQueries({ queryKey: KEY }),
  });
}

export function useRevokeToken() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ({ id }: Token) => bodyOf(api.DELETE('/api/v1/tokens/{id}', { params: { path: { id } } })),
    onSettled: () => client.invalidateQueries({ queryKey: KEY }),
  });
}

export function useConfirmToken() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ({ id }: Token) => bodyOf(api.POST('/api/v1/tokens/{id}/confirmation', { params: { path: { id } } })),
    onSettled: () => client.invalidateQueries({ queryKey: KEY }),
  });
}
