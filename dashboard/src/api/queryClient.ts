import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { forgetSession } from '../access/useSession';
import { hasStatus } from './ApiError';

const RETRY_MILLIS = 2000;

/** Notices drive refetching. This only covers what changes with time alone, such as a rate that decays. */
const BACKSTOP_MILLIS = 10_000;

/** A query's key starts with the topic under which the live stream announces its changes. */
export function createQueryClient(): QueryClient {
  const onError = (error: Error) => {
    if (hasStatus(error, 401)) {
      forgetSession(client, error);
    }
  };
  const client = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // Silent retries, or a pause while the browser thinks it is offline, would leave old data looking current.
      queries: {
        retry: false,
        networkMode: 'always',
        refetchInterval: ({ state }) =>
          !hasStatus(state.error, 400) && (state.status === 'error' ? RETRY_MILLIS : BACKSTOP_MILLIS),
      },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}
