import { useKept } from '../ui/drafts';

/** The pasted settings. An application's file often holds passwords, so they stay out of the browser's storage. */
export function usePasted(): [string, (text: string) => void] {
  const [text = '', update] = useKept<string>('import-text', true);
  return [text, (typed) => update(() => typed || undefined)];
}
