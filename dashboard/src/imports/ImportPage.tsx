import { useState } from 'react';
import { useNavigate } from 'react-router';
import { useMayOperate } from '../access/useSession';
import { fieldAtFault } from '../api/ApiError';
import type { ImportRequest } from '../api/types';
import { Answer } from '../ui/Answer';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { PageHeader } from '../ui/PageHeader';
import { Findings } from './Findings';
import { ImportForm } from './ImportForm';
import { PlannedChanges } from './PlannedChanges';
import { type Preview, useApplyImport, usePreview } from './useImport';
import { usePasted } from './usePasted';

const SUMMARY = 'From Resilience4j, Hystrix or hystrix-go. Nothing is saved until you apply the preview.';

const OUTDATED = new Error(
  'Nothing was saved, because a policy has changed since the preview. This is the new preview: review it, and apply again.',
);

function Result({ preview, onOutdated }: { preview: Preview; onOutdated: () => void }) {
  const { items, notes, findings, plan } = preview;
  const apply = useApplyImport();
  const navigate = useNavigate();
  const [, setPasted] = usePasted();
  const outcome = {
    onSuccess: () => {
      setPasted('');
      void navigate('/policies');
    },
    onError: (error: Error) => fieldAtFault(error) === 'planId' && onOutdated(),
  };
  return (
    <>
      {plan instanceof Error ? <Failure error={plan} /> : items.length > 0 && <PlannedChanges changes={plan.changes} />}
      <Findings notes={notes} findings={findings} />
      <Failure error={apply.error} />
      {!(plan instanceof Error) && plan.changes.length > 0 && (
        <div className="row">
          <Button
            kind="primary"
            disabled={apply.isPending}
            onClick={() => apply.mutate({ items, planId: plan.planId }, outcome)}
          >
            Apply {plan.changes.length} {plan.changes.length === 1 ? 'policy' : 'policies'}
          </Button>
        </div>
      )}
    </>
  );
}

export function ImportPage() {
  const preview = usePreview();
  const [outdated, setOutdated] = useState(false);
  const show = (request: ImportRequest, again = false) => {
    setOutdated(again);
    preview.mutate(request);
  };
  if (!useMayOperate()) {
    return <PageHeader title="Import" summary="Only an operator or an admin can import policies." />;
  }
  return (
    <>
      <PageHeader title="Import" summary={SUMMARY} />
      <div className="stack">
        <ImportForm busy={preview.isPending} error={preview.error} onEdit={preview.reset} onSubmit={show} />
        <Answer announcement={preview.isSuccess ? 'The preview is ready.' : undefined}>
          {preview.isSuccess && (
            <>
              <Failure error={outdated ? OUTDATED : null} />
              <Result preview={preview.data} onOutdated={() => show(preview.variables, true)} />
            </>
          )}
        </Answer>
      </div>
    </>
  );
}
