import type { QueryClient } from '@tanstack/react-query';
import type { Topic } from '../api/types';

const PAUSE_MILLIS = 250;

/**
 * Refetches a topic's queries. However fast the calls come, no fetch is cancelled (which could starve the page), and
 * each call is followed by a fetch that starts after it (or the last change could be missed).
 */
export function createRefresher(client: QueryClient): (topic: Topic) => void {
  const wanted = new Set<Topic>();
  const running = new Set<Topic>();

  async function drain(topic: Topic) {
    const queryKey = [topic];
    running.add(topic);
    while (wanted.has(topic)) {
      // This joins the fetches that are under way, whose answers may be older than the change.
      await client.refetchQueries({ queryKey, fetchStatus: 'fetching' }, { cancelRefetch: false });
      wanted.delete(topic);
      await client.invalidateQueries({ queryKey }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLIS));
    }
    running.delete(topic);
  }

  return (topic) => {
    wanted.add(topic);
    if (!running.has(topic)) {
      void drain(topic);
    }
  };
}
