import { Navigate, useLocation, useNavigate } from 'react-router';
import { useMayWritePolicy } from '../access/useSession';
import type { SavedPolicy } from '../api/types';
import { WaitingChanges } from '../approval/WaitingChanges';
import { Reach } from '../circuit/Reach';
import { Applied } from '../instance/Applied';
import { useRollouts } from '../instance/useRollouts';
import { PolicyLimits } from '../limit/PolicyLimits';
import { AbortedCanary, CanarySplit } from '../tuning/CandidateNotices';
import { CandidatePanel } from '../tuning/CandidatePanel';
import { ProtectionGaps } from '../tuning/ProtectionGaps';
import { useCandidateOf } from '../tuning/useCandidates';
import { DialogButton } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { RelativeTime } from '../ui/Time';
import { useParameters } from '../ui/useParameters';
import { DeleteDialog } from './DeleteDialog';
import { Ownership } from './Ownership';
import { PolicyForm } from './PolicyForm';
import { PolicyHistory } from './PolicyHistory';
import { policyPath } from './PolicyLink';
import { describePolicy } from './summaries';
import { type DraftState, useDraft } from './useDraft';
import { usePolicy } from './usePolicies';
import { toYaml } from './yamlText';

function Reading({ policy }: { policy: SavedPolicy }) {
  return (
    <div className="editor">
      <div className="stack">
        <ProtectionGaps key={policy.version} policy={policy} />
        <pre className="card yaml">{toYaml(policy)}</pre>
      </div>
      <div className="card padded stack review">
        <h2>What it does</h2>
        <p className="sentence">{describePolicy(policy)}</p>
        <Reach scope={policy} />
      </div>
    </div>
  );
}

function PolicyDetails({ name, latest }: { name: string; latest: SavedPolicy | null }) {
  const mayWritePolicy = useMayWritePolicy();
  const navigate = useNavigate();
  const draft = useDraft(`policy ${name}`, latest, (useLocation().state as DraftState | null)?.edits);
  const rollouts = useRollouts(latest ? [latest.revision] : []);
  const candidate = useCandidateOf(name);
  const summary = latest && (
    <>
      Version {latest.version}, saved by {latest.updatedBy} <RelativeTime at={latest.updatedAt} />.{' '}
      <Ownership of={latest} />
    </>
  );

  function saved() {
    draft.discard();
    // Or a reload would bring back the edits that came with the link.
    void navigate(policyPath(name), { replace: true });
  }

  return (
    <>
      <PageHeader
        title={`Policy ${name}`}
        summary={
          summary ??
          (candidate ? 'It is not saved yet, and runs only as a canary.' : 'There is no policy by this name now.')
        }
      >
        {latest &&
          (candidate?.mode === 'canary' ? (
            <CanarySplit canary={candidate} live={latest} />
          ) : (
            <Applied rollout={rollouts.get(latest.revision)} />
          ))}
        {latest && mayWritePolicy(latest) && (
          <DialogButton dialog={(close) => <DeleteDialog policy={latest} onClose={close} />}>Delete</DialogButton>
        )}
      </PageHeader>
      <WaitingChanges />
      <AbortedCanary policy={name} />
      {candidate && <CandidatePanel key={candidate.version} candidate={candidate} live={latest} />}
      <PolicyLimits policy={latest} />
      {draft.base &&
        (mayWritePolicy(draft.base) ? (
          <PolicyForm draft={draft} latest={latest} onSaved={saved} />
        ) : (
          <Reading policy={draft.base} />
        ))}
      <PolicyHistory name={name} latest={latest} />
    </>
  );
}

function NamedPolicy({ name }: { name: string }) {
  return <Loaded query={usePolicy(name)}>{(latest) => <PolicyDetails name={name} latest={latest} />}</Loaded>;
}

export function PolicyPage() {
  const [{ name }] = useParameters('name');
  return name && /^[A-Za-z0-9]/.test(name) ? (
    <NamedPolicy key={name} name={name} />
  ) : (
    <Navigate to="/policies" replace />
  );
}
