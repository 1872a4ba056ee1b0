import { createContext, type ReactNode, use, useEffect, useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import { DraftStore } from './DraftStore';

const StoreContext = createContext(new DraftStore(''));

/** Gives the forms inside it the drafts of this person, and of nobody else. */
export function DraftsOf({ owner, children }: { owner: string; children: ReactNode }) {
  const store = useMemo(() => new DraftStore(owner), [owner]);
  // As a layout effect, it closes the store before the forms inside learn that they are gone.
  useLayoutEffect(() => store.open(), [store]);
  useEffect(() => {
    function askFirst(event: BeforeUnloadEvent) {
      if (!store.wouldOutliveReload()) {
        event.preventDefault();
      }
    }
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [store]);
  return <StoreContext value={store}>{children}</StoreContext>;
}

export function useDraftStore(): DraftStore {
  return use(StoreContext);
}

type Update<T> = (before: T | undefined) => T | undefined;

/**
 * State that outlives a switch of page, a reload and a sign-in that ran out. It goes into the browser's storage as
 * JSON, unless it is secret: the browser then asks before a reload. It is undefined until
 * it is set; set it to undefined once it is saved or discarded.
 */
export function useKept<T>(name: string, secret = false): [T | undefined, (update: Update<T>) => void] {
  const store = useDraftStore();
  const read = () => store.get(name) as T | undefined;
  return [useSyncExternalStore(store.subscribe, read), (update) => store.set(name, update(read()), secret)];
}
