import type { Token } from '../api/types';
import { Failure } from '../ui/Failure';
import { FormDialog } from '../ui/FormDialog';
import { describeUse } from './TokenRow';
import { useSession } from './useSession';
import { useRevokeToken } from './useTokens';

export function RevokeDialog({ token, onClose }: { token: Token; onClose: () => void }) {
  const revocation = useRevokeToken();
  const own = useSession().data?.name === token.name;
  const effect =
    token.role === 'agent'
      ? 'Agents that use it are cut off. They keep their policies, but get no change or override until they have another token.'
      : 'Requests with it are refused, and everyone who signed in with it is signed out.';
  return (
    <FormDialog
      title={`Revoke token ${token.name}?`}
      description={`${effect} This cannot be undone.`}
      action="Revoke token"
      dangerous
      disabled={revocation.isPending}
      onSubmit={() => revocation.mutate(token, { onSuccess: onClose })}
      onClose={onClose}
    >
      {own && <p className="callout warning">You are signed in under this name, so this may sign you out.</p>}
      {token.usedBy && <p className="callout warning">It is in use now, by {describeUse(token)}.</p>}
      <Failure error={revocation.error} />
    </FormDialog>
  );
}
