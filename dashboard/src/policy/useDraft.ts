import { useState } from 'react';
import type { SavedPolicy } from '../api/types';
import type { Edits } from './edits';

export interface Draft {
  /** The version that the edits are made on. Null for a policy that does not exist. */
  base: SavedPolicy | null;
  edits: Edits;
}

/** Follows the latest version until the first edit, and from then on moves only when asked to. */
export function useDraft(latest: SavedPolicy | null) {
  const [started, setStarted] = useState<Draft>();
  const untouched: Draft = { base: latest, edits: {} };
  const draft = started ?? untouched;
  return {
    ...draft,
    touched: started !== undefined,
    overtaken: draft.base?.version !== latest?.version,
    edit: (path: string, text: string) =>
      setStarted((before = untouched) => ({ ...before, edits: { ...before.edits, [path]: text } })),
    moveToLatest: () => setStarted({ base: latest, edits: draft.edits }),
    discard: () => setStarted(undefined),
  };
}
