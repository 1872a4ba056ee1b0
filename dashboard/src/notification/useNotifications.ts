import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Target, TargetRequest } from '../api/types';

const TOPIC = 'notifications';

export function useTargets() {
  return useQuery({
    queryKey: [TOPIC, 'targets'],
    queryFn: async () => (await bodyOf(api.GET('/api/v1/notification-targets'))).items,
  });
}

/** Any role may read these. */
export function useTargetProblems() {
  return useQuery({
    queryKey: [TOPIC, 'problems'],
    queryFn: async () => (await bodyOf(api.GET('/api/v1/notification-problems'))).items,
  });
}

export function useNotifications(cursor: string | undefined) {
  const query = { cursor, limit: 30 };
  return useQuery({
    queryKey: [TOPIC, 'messages', query],
    queryFn: () => bodyOf(api.GET('/api/v1/notifications', { params: { query } })),
    placeholderData: keepPreviousData,
  });
}

function useWrite<Input, Result>(mutationFn: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  // An answer may hold a secret, which must go when its dialog does.
  return useMutation({ mutationFn, gcTime: 0, onSettled: () => void client.invalidateQueries({ queryKey: [TOPIC] }) });
}

export function useAddTarget() {
  return useWrite((body: TargetRequest) => bodyOf(api.POST('/api/v1/notification-targets', { body })));
}

export function useRemoveTarget() {
  return useWrite(({ id }: Target) =>
    bodyOf(api.DELETE('/api/v1/notification-targets/{id}', { params: { path: { id } } })),
  );
}

export function useConfirmTarget() {
  return useWrite(({ id }: Target) =>
    bodyOf(api.POST('/api/v1/notification-targets/{id}/confirmation', { params: { path: { id } } })),
  );
}

export function useTestTarget() {
  return useWrite(({ id }: Target) =>
    bodyOf(api.POST('/api/v1/notification-targets/{id}/test', { params: { path: { id } } })),
  );
}
