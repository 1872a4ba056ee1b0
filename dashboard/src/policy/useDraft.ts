import { useEffect, useEffectEvent, useState } from 'react';
import type { SavedPolicy } from '../api/types';
import { useKept } from '../ui/drafts';
import { differences } from './differences';
import { type Draft, policyOf, rebased, withEdits, withYaml } from './draft';
import type { Edits } from './edits';

/** Carried by a link, to open the editor with some edits made. */
export interface DraftState {
  /** A section as it applies now, from a broader policy. */
  edits: Edits;
}

interface KeptDraft extends Draft {
  /** The edits of a link that it already has, as JSON. */
  linked?: string;
}

/**
 * Follows the latest version until the first edit, and from then on moves only when asked to. It is kept under its name
 * until it is discarded.
 */
export function useDraft(name: string, latest: SavedPolicy | null, initial?: Edits) {
  const [kept, update] = useKept<KeptDraft>(name);
  const [resumed, setResumed] = useState(kept !== undefined);
  const [offered, setOffered] = useState(initial);
  const [linked] = useState(JSON.stringify(initial));

  function current(stored: KeptDraft | undefined): Draft {
    const draft = stored ?? { base: latest, edits: {} };
    return offered && stored?.linked !== linked ? withEdits(draft, { ...offered, ...draft.edits }) : draft;
  }

  function change(step: (draft: Draft) => Draft) {
    update((stored) => ({ ...step(current(stored)), linked }));
  }

  function discard() {
    setResumed(false);
    setOffered(undefined);
    update(() => undefined);
  }

  const draft = current(kept);
  const policy = policyOf(draft);
  const yamlError = draft.yaml?.error;
  const overtaken = draft.base?.version !== latest?.version;

  // The save went through, though its reply was lost or the user had left by then.
  const saved = overtaken && !!latest && !yamlError && differences(latest, policy).length === 0;
  const forget = useEffectEvent(() => update(() => undefined));
  useEffect(() => {
    if (saved) {
      forget();
    }
  }, [saved]);

  return {
    base: draft.base,
    edits: draft.edits,
    policy,
    yamlText: draft.yaml?.text,
    /** While there is one, `policy` is older than the text, and must be neither saved nor tried. */
    yamlError,
    touched: kept !== undefined || offered !== undefined,
    /** Whether it was there before the page opened. */
    resumed: resumed && kept !== undefined,
    overtaken,
    edit: (edits: Edits) => change((before) => withEdits(before, edits)),
    typeYaml: (text: string) => change((before) => withYaml(before, text)),
    moveToLatest: () => change((before) => rebased(before, latest)),
    discard,
  };
}
