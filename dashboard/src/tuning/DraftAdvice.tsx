import type { Policy } from '../api/types';
import type { Edits } from '../policy/edits';
import { adviceKey, GAP_HEADINGS } from './advice';
import { Finding } from './Finding';
import { useDraftAdvice } from './useAdvice';

interface Props {
  policy: Policy;
  /** Whether it is the saved policy, whose gaps the top of the page shows. */
  saved: boolean;
  onEdit: (edits: Edits) => void;
}

/** It says nothing of a draft that is not valid, which a save explains. */
export function DraftAdvice({ policy, saved, onEdit }: Props) {
  const { data, error } = useDraftAdvice(policy);
  const all = error ? [] : (data?.items ?? []);
  // The editor already says what a draft matches.
  const findings = all.filter(({ code }) => code !== 'matches-nothing' && !(saved && GAP_HEADINGS[code]));
  if (findings.length === 0) {
    return null;
  }
  return (
    <section className="stack" aria-label="Advice">
      <h2>Advice</h2>
      {findings.map((finding) => (
        <Finding key={adviceKey(finding)} finding={finding} onEdit={onEdit} />
      ))}
    </section>
  );
}
