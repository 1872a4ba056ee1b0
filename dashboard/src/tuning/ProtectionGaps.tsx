import type { Advice, Policy } from '../api/types';
import type { Edits } from '../policy/edits';
import { adviceKey, GAP_HEADINGS } from './advice';
import { Finding } from './Finding';
import { useDraftAdvice } from './useAdvice';

interface Props {
  /** As it is saved. */
  policy: Policy;
  onEdit?: (edits: Edits) => void;
}

function Gap({ heading, findings, onEdit }: { heading: string; findings: Advice[] } & Pick<Props, 'onEdit'>) {
  const tone = findings.every(({ severity }) => severity === 'info') ? 'neutral' : 'warning';
  return (
    <section aria-label={heading} className={`card why stack flagged ${tone}`}>
      <h2>{heading}</h2>
      {findings.map((finding) => (
        <Finding key={adviceKey(finding)} finding={finding} onEdit={onEdit} />
      ))}
    </section>
  );
}

/** Why a policy does not protect its calls, if it does not. */
export function ProtectionGaps({ policy, onEdit }: Props) {
  const all = useDraftAdvice(policy).data?.items ?? [];
  return [...new Set(Object.values(GAP_HEADINGS))].map((heading) => {
    const findings = all.filter(({ code }) => GAP_HEADINGS[code] === heading);
    return findings.length > 0 && <Gap key={heading} heading={heading} findings={findings} onEdit={onEdit} />;
  });
}
