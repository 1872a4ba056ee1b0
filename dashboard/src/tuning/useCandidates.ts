import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { acceptRisks } from '../api/risks';
import type { Candidate, CandidateChange, CandidateRequest } from '../api/types';
import { useChange } from '../instance/useChange';

/** They are few enough for one page. */
export function useCandidates() {
  return useQuery({
    queryKey: ['policies', 'candidates'],
    queryFn: async () => (await bodyOf(api.GET('/api/v1/candidates'))).items,
    gcTime: 0,
  });
}

export function useCandidateOf(policy: string): Candidate | undefined {
  return useCandidates().data?.find(({ name }) => name === policy);
}

export function useComparison({ name, revision }: Candidate) {
  return useQuery({
    queryKey: ['traffic', 'comparison', name, revision],
    queryFn: () => bodyOf(api.GET('/api/v1/comparisons/{name}', { params: { path: { name } } })),
    meta: { aside: true },
    gcTime: 0,
  });
}

/** The doubts are those that saving the draft would raise. */
export function useStartCandidate(doubts: string[]) {
  return useChange({
    topic: 'policies',
    send: (body: CandidateRequest) => acceptRisks(doubts).then(() => bodyOf(api.POST('/api/v1/candidates', { body }))),
    describe: ({ mode, name }) => `Started a ${mode} of policy ${name}.`,
  });
}

export function useChangeCandidate({ name, version }: Candidate) {
  return useChange({
    topic: 'policies',
    send: (body: CandidateChange) =>
      bodyOf(api.PATCH('/api/v1/candidates/{name}', { params: { path: { name }, query: { version } }, body })),
    describe: ({ percent }) => `The canary of policy ${name} now runs on ${percent}%.`,
  });
}

/** Each ending names the version that the user saw, so it never ends a later candidate unseen. */
export function useEndings({ name, version, mode }: Candidate, doubts: string[]) {
  const params = { path: { name }, query: { version } };
  const promote = useChange({
    topic: 'policies',
    send: () => acceptRisks(doubts).then(() => bodyOf(api.POST('/api/v1/candidates/{name}/promotion', { params }))),
    describe: () => `Promoted the ${mode} to policy ${name} v${version}.`,
  });
  const abort = useChange({
    topic: 'policies',
    send: () => bodyOf(api.DELETE('/api/v1/candidates/{name}', { params })),
    describe: () => `Ended the ${mode} of policy ${name}.`,
  });
  return { promote, abort };
}
