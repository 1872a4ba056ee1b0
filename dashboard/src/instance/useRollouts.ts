import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Rollout } from '../api/types';

const MOST_PER_REQUEST = 200;

async function fetchRollouts(revisions: number[]): Promise<Rollout[]> {
  const rollouts: Rollout[] = [];
  for (let start = 0; start < revisions.length; start += MOST_PER_REQUEST) {
    const query = { revision: revisions.slice(start, start + MOST_PER_REQUEST) };
    const page = await bodyOf(api.GET('/api/v1/rollouts', { params: { query } }));
    rollouts.push(...page.items);
  }
  return rollouts;
}

/** How far the changes with these revisions have got, by revision. */
export function useRollouts(revisions: number[]): Map<number, Rollout> {
  const { data } = useQuery({
    queryKey: ['rollouts', revisions],
    queryFn: () => fetchRollouts(revisions),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return new Map(data?.map((rollout) => [rollout.revision, rollout]));
}
