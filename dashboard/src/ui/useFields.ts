import { useState } from 'react';
import { complaintAbout } from '../api/ApiError';
import { useKept } from './drafts';

type Values<Name extends string> = Record<Name, string>;

/** A complaint goes as soon as its input is edited. */
function useBinding<Name extends string>(
  values: Values<Name>,
  error: Error | null,
  set: (name: Name, value: string) => void,
) {
  const [answered, setAnswered] = useState<Error | null>(null);
  return (name: Name) => ({
    name,
    value: values[name],
    complaint: error === answered ? undefined : complaintAbout(name, error),
    onChange: (value: string) => {
      if (complaintAbout(name, error)) {
        setAnswered(error);
      }
      set(name, value);
    },
  });
}

/** The text of a form's inputs, and the props that tie each to it and to the server's complaint about it. */
export function useFields<Name extends string>(initial: Values<Name>, error: Error | null, onEdit?: () => void) {
  const [values, setValues] = useState(initial);
  const bind = useBinding(values, error, (name, value) => {
    onEdit?.();
    setValues((before) => ({ ...before, [name]: value }));
  });
  return [values, bind] as const;
}

/**
 * Like {@link useFields}, for a form on a page: its text is {@link useKept kept} under the draft's name until the third
 * item discards it. A dialog needs none of this, since it keeps its own inputs.
 */
export function useKeptFields<Name extends string>(
  draft: string,
  initial: Values<Name>,
  error: Error | null,
  onEdit?: () => void,
) {
  const [typed, update] = useKept<Partial<Values<Name>>>(draft);
  const values: Values<Name> = { ...initial, ...typed };
  const bind = useBinding(values, error, (name, value) => {
    onEdit?.();
    update((before = {}) => ({ ...before, [name]: value }));
  });
  return [values, bind, () => update(() => undefined)] as const;
}
