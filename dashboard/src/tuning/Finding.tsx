import { Link } from 'react-router';
import type { Advice } from '../api/types';
import { circuitPath } from '../circuit/names';
import type { Edits } from '../policy/edits';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { remedyOf, SEVERITY_LOOKS } from './advice';

interface Props {
  finding: Advice;
  /** Absent for someone who may not edit the policy. */
  onEdit?: (edits: Edits) => void;
}

export function Finding({ finding, onEdit }: Props) {
  const { severity, service, endpoint, message, field } = finding;
  const remedy = remedyOf(finding);
  return (
    <div className="stack tight finding">
      <p>
        <Badge {...SEVERITY_LOOKS[severity]} />{' '}
        {service && endpoint && (
          <>
            <Link to={circuitPath({ service, endpoint })}>
              {service} → {endpoint}
            </Link>
            :{' '}
          </>
        )}
        {message}
      </p>
      {remedy && onEdit && (
        <p>
          <Button kind="small" onClick={() => onEdit(remedy.edits)}>
            Set {field} to {remedy.text}
          </Button>
        </p>
      )}
    </div>
  );
}
