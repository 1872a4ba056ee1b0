import { createContext, use, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useDraftStore } from './drafts';
import type { DraftStore } from './DraftStore';

/** The names of the inputs that stay out of the browser's storage. A webhook's address is a credential too. */
const SECRET = /token|secret|password|url/i;

/** The inputs of one dialog. Each draft is kept under what the dialog is about and what the input first held. */
class KeptInputs {
  private readonly firstValues = new Map<string, string>();

  constructor(
    private readonly store: DraftStore,
    private readonly subject: string,
    private readonly onRestore: () => void,
  ) {}

  /** What was typed here before, the first time that the input is shown. */
  restore(name: string, value: string): string | undefined {
    if (this.firstValues.has(name)) {
      return undefined;
    }
    this.firstValues.set(name, value);
    const typed = this.store.get(this.keyOf(name)) as string | undefined;
    if (typed !== undefined) {
      this.onRestore();
    }
    return typed;
  }

  keep(name: string, value: string, secret: boolean): void {
    this.store.set(this.keyOf(name), value === this.firstValues.get(name) ? undefined : value, secret);
  }

  discard(): void {
    this.firstValues.forEach((_, name) => this.store.set(this.keyOf(name), undefined));
  }

  private keyOf(name: string): string {
    return JSON.stringify([this.subject, name, this.firstValues.get(name)]);
  }
}

export const KeptInputsContext = createContext<KeptInputs | null>(null);

/** For a dialog. What is typed in it is kept until it closes, which a reload or the end of a session does not do. */
export function useKeptInputs(subject: string): { inputs: KeptInputs; restored: boolean } {
  const store = useDraftStore();
  const [restored, setRestored] = useState(false);
  const [inputs] = useState(() => new KeptInputs(store, subject, () => setRestored(true)));
  useEffect(() => () => inputs.discard(), [inputs]);
  return { inputs, restored };
}

interface Input {
  name: string;
  value: string;
  onChange: (value: string) => void;
  type?: string;
}

/** For an input. Outside a dialog it does nothing. */
export function useKeptInput({ name, value, onChange, type }: Input): void {
  const inputs = use(KeptInputsContext);
  const restore = useEffectEvent(() => {
    const typed = inputs?.restore(name, value);
    if (typed !== undefined) {
      onChange(typed);
    }
  });
  useEffect(() => restore(), []);

  const secret = type === 'password' || SECRET.test(name);
  const previous = useRef(value);
  useEffect(() => {
    if (value !== previous.current) {
      previous.current = value;
      inputs?.keep(name, value, secret);
    }
  }, [inputs, name, value, secret]);
}
