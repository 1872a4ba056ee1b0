import { useState } from 'react';
import { useParams } from 'react-router';
import { useMayOperate } from '../access/useSession';
import type { SavedPolicy } from '../api/types';
import { Applied } from '../instance/Applied';
import { useRollouts } from '../instance/useRollouts';
import { Button } from '../ui/Button';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { RelativeTime } from '../ui/Time';
import { DeleteDialog } from './DeleteDialog';
import { PolicyForm } from './PolicyForm';
import { PolicyHistory } from './PolicyHistory';
import { Runbook } from './Runbook';
import { useDraft } from './useDraft';
import { usePolicy } from './usePolicies';

function PolicyDetails({ name, latest }: { name: string; latest: SavedPolicy | null }) {
  const mayOperate = useMayOperate();
  const draft = useDraft(latest);
  const rollouts = useRollouts(latest ? [latest.revision] : []);
  const [deleting, setDeleting] = useState<SavedPolicy>();
  const summary = latest && (
    <>
      Version {latest.version}, saved by {latest.updatedBy} <RelativeTime at={latest.updatedAt} />.{' '}
      <Runbook url={latest.runbook} />
    </>
  );
  return (
    <>
      <PageHeader title={`Policy ${name}`} summary={summary ?? 'There is no policy by this name now.'}>
        {latest && <Applied rollout={rollouts.get(latest.revision)} />}
        {latest && mayOperate && <Button onClick={() => setDeleting(latest)}>Delete</Button>}
      </PageHeader>
      {draft.base && <PolicyForm draft={draft} latest={latest} onSaved={draft.discard} />}
      <PolicyHistory name={name} latest={latest} />
      {deleting && <DeleteDialog policy={deleting} onClose={() => setDeleting(undefined)} />}
    </>
  );
}

export function PolicyPage() {
  const { name = '' } = useParams();
  const query = usePolicy(name);
  return <Loaded query={query}>{(latest) => <PolicyDetails key={name} name={name} latest={latest} />}</Loaded>;
}
