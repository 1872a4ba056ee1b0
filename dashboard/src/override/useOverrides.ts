import { useQuery } from '@tanstack/react-query';
import { allPages, api, bodyOf } from '../api/client';
import type { Override, OverrideChange, OverrideRequest, ResetRequest } from '../api/types';
import { useChange } from '../instance/useChange';
import { describeOrder, describeScope, describeUnlifted, MOST_NAMED } from './wording';

function caveat({ standing }: Override): string {
  return standing?.detail ? ` ${standing.detail}` : '';
}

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
    describe: (override) => `Started a ${describeOrder(override)}.${caveat(override)}`,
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

export function useChangeOverride(id: string) {
  return useChange({
    topic: 'overrides',
    send: (body: OverrideChange) => bodyOf(api.PATCH('/api/v1/overrides/{id}', { params: { path: { id } }, body })),
    describe: (override) => `Changed the ${describeOrder(override)}.${caveat(override)}`,
  });
}

export function useReset() {
  return useChange({
    topic: 'events',
    send: (body: ResetRequest) => bodyOf(api.POST('/api/v1/resets', { body })),
    describe: (reset) =>
      [
        `Sent a reset of ${describeScope(reset)} to the instances that are connected.`,
        ...reset.forcedOpenBy.slice(0, MOST_NAMED).map(describeUnlifted),
      ].join(' '),
    acknowledged: false,
  });
}
