import { useMayWritePolicy } from '../access/useSession';
import type { Candidate, Policy, SavedPolicy } from '../api/types';
import { DifferenceList } from '../policy/DifferenceList';
import { policyDoubts } from '../policy/doubts';
import { Button } from '../ui/Button';
import { DialogButton } from '../ui/dialogs';
import { Failure } from '../ui/Failure';
import { sentenceCase } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { RelativeTime } from '../ui/Time';
import { AudienceDialog, FIRST_AUDIENCE, labelsText } from './AudienceDialog';
import { ComparisonTable } from './ComparisonTable';
import { useChangeCandidate, useComparison, useEndings } from './useCandidates';

function ChangeDialog({ candidate, onClose }: { candidate: Candidate; onClose: () => void }) {
  const change = useChangeCandidate(candidate);
  const shadow = candidate.mode === 'shadow';
  return (
    <AudienceDialog
      action={shadow ? 'Start the canary' : 'Change the canary'}
      start={shadow ? FIRST_AUDIENCE : candidate}
      write={change}
      onSubmit={(audience) => change.mutate(audience, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

function Actions({ candidate, live }: { candidate: Candidate; live: Partial<Policy> }) {
  const { promote, abort } = useEndings(candidate, policyDoubts(live, candidate.policy));
  const busy = promote.isPending || abort.isPending;
  const shadow = candidate.mode === 'shadow';
  return (
    <>
      <Failure error={promote.error ?? abort.error} />
      <div className="row wraps">
        <Button kind="primary" disabled={busy} onClick={() => promote.mutate(undefined)}>
          Promote
        </Button>
        <DialogButton dialog={(close) => <ChangeDialog candidate={candidate} onClose={close} />}>
          {shadow ? 'Make it a canary' : 'Widen'}
        </DialogButton>
        <Button disabled={busy} onClick={() => abort.mutate(undefined)}>
          {shadow ? 'Discard' : 'Abort'}
        </Button>
      </div>
    </>
  );
}

export function describeAudience({ mode, percent, labels, autoAbort }: Candidate): string {
  if (mode === 'shadow') {
    return 'It runs in every instance, and rejects nothing.';
  }
  const labelled = labelsText(labels) && ` with ${labelsText(labels)}`;
  return `It runs on ${percent}% of the instances${labelled}${autoAbort ? ', and aborts by itself if it is clearly worse' : ''}.`;
}

/** A policy's shadow or canary, beside its live version. A new policy has none. */
export function CandidatePanel({ candidate, live }: { candidate: Candidate; live: SavedPolicy | null }) {
  const mayAct = useMayWritePolicy()(candidate.policy);
  const title = sentenceCase(candidate.mode);
  return (
    <section className="card padded stack" aria-label={title}>
      <h2>
        {title} of v{candidate.version}
      </h2>
      <p className="muted">
        Started by {candidate.author} <RelativeTime at={candidate.startedAt} />. {describeAudience(candidate)} Saving
        the policy ends it.
      </p>
      <DifferenceList before={live ?? {}} after={candidate.policy} />
      <Loaded query={useComparison(candidate)}>{(comparison) => <ComparisonTable comparison={comparison} />}</Loaded>
      {mayAct && <Actions candidate={candidate} live={live ?? {}} />}
    </section>
  );
}
