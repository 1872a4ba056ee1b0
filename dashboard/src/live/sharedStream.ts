import type { Notice } from '../api/types';
import { followStream } from './stream';

/**
 * Like {@link followStream}, but one tab holds the connection and passes the notices on: over HTTP/1.1 a browser has
 * six connections to a server for all its tabs. When that tab stops, the next in line takes over.
 */
export function followSharedStream(url: string, onNotice: (notice: Notice) => void, signal: AbortSignal): void {
  // Locks exist only on HTTPS and localhost. Elsewhere, each tab that is in view has a stream of its own.
  if (!isSecureContext) {
    followStream(url, onNotice, signal);
    return;
  }

  const tabs = new BroadcastChannel(url);
  tabs.onmessage = (message: MessageEvent<Notice>) => onNotice(message.data);
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  void stopped.then(() => tabs.close());

  function share(notice: Notice) {
    tabs.postMessage(notice);
    onNotice(notice);
  }

  navigator.locks
    .request(url, { signal }, () => {
      followStream(url, share, signal);
      return stopped;
    })
    // A browser may refuse locks. If the wait was aborted instead, this does nothing.
    .catch(() => followStream(url, onNotice, signal));
}
