import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { ChangeRequest } from '../api/types';
import { useChange } from '../instance/useChange';

const TOPIC = 'policies';

export function useChangeRequests(query: { status?: ChangeRequest['status']; cursor?: string; limit?: number }) {
  return useQuery({
    queryKey: [TOPIC, 'change-requests', query],
    queryFn: () => bodyOf(api.GET('/api/v1/change-requests', { params: { query } })),
    placeholderData: keepPreviousData,
  });
}

export function useReview(number: string) {
  return useQuery({
    queryKey: [TOPIC, 'review', number],
    queryFn: () => bodyOf(api.GET('/api/v1/change-requests/{number}', { params: { path: { number } } })),
    gcTime: 0,
  });
}

function paramsOf({ number }: ChangeRequest) {
  return { path: { number: String(number) } };
}

export function useApprove(request: ChangeRequest) {
  return useChange({
    topic: TOPIC,
    send: async () => {
      const approved = await bodyOf(
        api.POST('/api/v1/change-requests/{number}/approval', { params: paramsOf(request) }),
      );
      return { revision: approved.revision ?? 0 };
    },
    describe: () => `Approved: ${request.summary}.`,
  });
}

export function useReject(request: ChangeRequest) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (reason: string | undefined) =>
      bodyOf(api.POST('/api/v1/change-requests/{number}/rejection', { params: paramsOf(request), body: { reason } })),
    onSettled: () => client.invalidateQueries({ queryKey: [TOPIC] }),
  });
}
