import type { Policy, SavedPolicy } from '../api/types';
import { applyEdits, type Edits, editsBetween } from './edits';
import { fromYaml, patchYaml } from './yamlText';

interface TypedYaml {
  /** As it was typed, with its comments. */
  text: string;
  /** The policy when the text could last be read. */
  meaning: Policy;
  /** Why it cannot be read now. */
  error?: string;
}

/** A policy that is being edited, in the form, as YAML or both. */
export interface Draft {
  /** The version that the edits are made on. Null for a policy that does not exist. */
  base: SavedPolicy | null;
  edits: Edits;
  /** Absent until the user types YAML. */
  yaml?: TypedYaml;
}

export function policyOf({ base, edits }: Draft): Policy {
  return applyEdits(base ?? {}, edits);
}

/** Carries a change into the YAML. Text that cannot be read stays as it is, and gets the change once it can be. */
function withYamlInStep(draft: Draft): Draft {
  if (!draft.yaml || draft.yaml.error) {
    return draft;
  }
  const policy = policyOf(draft);
  return { ...draft, yaml: { text: patchYaml(draft.yaml.text, draft.yaml.meaning, policy), meaning: policy } };
}

export function withEdits(draft: Draft, edits: Edits): Draft {
  return withYamlInStep({ ...draft, edits: { ...draft.edits, ...edits } });
}

/** Only what the user changed goes on top of the newer version. */
export function rebased(draft: Draft, latest: SavedPolicy | null): Draft {
  return withYamlInStep({ ...draft, base: latest, edits: editsBetween(draft.base ?? {}, policyOf(draft)) });
}

export function withYaml(draft: Draft, text: string): Draft {
  const policy = policyOf(draft);
  const meaning = draft.yaml?.meaning ?? policy;
  let typed: Edits;
  try {
    typed = editsBetween(meaning, fromYaml(text, draft.base?.name));
  } catch (error) {
    return { ...draft, yaml: { text, meaning, error: (error as Error).message } };
  }
  return withYamlInStep({
    ...draft,
    edits: editsBetween(draft.base ?? {}, applyEdits(policy, typed)),
    yaml: { text, meaning: applyEdits(meaning, typed) },
  });
}
