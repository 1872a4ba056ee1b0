import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { CircuitName } from '../circuit/names';
import { useChange } from '../instance/useChange';
import { count } from '../ui/format';

const SHOWN = 10;

/** Results come with the agents' reports, which no change to an override announces. */
const REFRESH_MILLIS = 3000;

/** The active ones, and then the newest. For a circuit, the counts are of its calls alone. */
export function useDrills(circuit?: CircuitName) {
  return useQuery({
    queryKey: ['overrides', 'drills', circuit],
    queryFn: async () =>
      (await bodyOf(api.GET('/api/v1/drills', { params: { query: { ...circuit, limit: SHOWN } } }))).items,
    refetchInterval: ({ state }) => (state.data?.length ? REFRESH_MILLIS : false),
  });
}

export function useDrillResults(id: string) {
  return useQuery({
    queryKey: ['traffic', 'drill', id],
    queryFn: async () =>
      (await bodyOf(api.GET('/api/v1/drills/{id}/results', { params: { path: { id }, query: { limit: SHOWN } } })))
        .items,
  });
}

export function useEndDrills() {
  return useChange({
    topic: 'overrides',
    send: () => bodyOf(api.DELETE('/api/v1/drills')),
    describe: ({ ended, left }) =>
      `Ended ${count(ended.length, 'drill')}.${left.length > 0 ? ` You may not end the other ${count(left.length, 'drill')}.` : ''}`,
  });
}
