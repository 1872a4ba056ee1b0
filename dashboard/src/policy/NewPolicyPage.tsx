import { useNavigate } from 'react-router';
import { useMayOperate } from '../access/useSession';
import { PageHeader } from '../ui/PageHeader';
import { PolicyForm } from './PolicyForm';
import { policyPath } from './PolicyLink';
import { useDraft } from './useDraft';

export function NewPolicyPage() {
  const navigate = useNavigate();
  const draft = useDraft(null);
  const mayOperate = useMayOperate();
  if (!mayOperate) {
    return <PageHeader title="New policy" summary="Only an operator or an admin can make a policy." />;
  }
  return (
    <>
      <PageHeader title="New policy" summary="Each section comes whole from the most specific policy that sets it." />
      <PolicyForm draft={draft} latest={null} onSaved={(saved) => void navigate(policyPath(saved.name))} />
    </>
  );
}
