import type { Token } from '../api/types';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { count } from '../ui/format';
import { RelativeTime } from '../ui/Time';
import { describeLimits } from './limits';
import { useConfirmToken } from './useTokens';

function Expiry({ at, now }: { at: string | undefined; now: number }) {
  if (!at) {
    return <span className="muted">Never</span>;
  }
  return (
    <>
      {Date.parse(at) <= now && <Badge word="Expired" tone="bad" />} <RelativeTime at={at} />
    </>
  );
}

export function UnknownServices({ token: { unknownServices } }: { token: Token }) {
  return (
    unknownServices && (
      <p className="detail warning-text">No agent or policy names {unknownServices.join(', ')}. Is that spelt right?</p>
    )
  );
}

export function describeUse({ usedBy = [] }: Token): string {
  return usedBy.map(({ service, instances }) => `${count(instances, 'instance')} of ${service}`).join(', ');
}

export function TokenRow({ token, now, onRevoke }: { token: Token; now: number; onRevoke: () => void }) {
  const confirmation = useConfirmToken();
  return (
    <tr>
      <th scope="row" className="name">
        {token.name} {token.unconfirmed && <Badge word="Unconfirmed" tone="warning" />}
        <Failure error={confirmation.error} />
      </th>
      <td>{token.role}</td>
      <td className="prose">
        {describeLimits(token) ?? <span className="muted">All services</span>}
        <UnknownServices token={token} />
      </td>
      <td>
        <Expiry at={token.expiresAt} now={now} />
      </td>
      <td>
        {token.lastUsedAt ? <RelativeTime at={token.lastUsedAt} /> : <span className="muted">Not yet</span>}
        {token.usedBy && <p className="detail">By {describeUse(token)}</p>}
      </td>
      <td>
        {token.createdBy ? `By ${token.createdBy}` : "At a server's start"}, <RelativeTime at={token.createdAt} />
      </td>
      <td className="actions">
        <div className="row end">
          {token.unconfirmed && (
            <Button kind="small" onClick={() => confirmation.mutate(token)}>
              Confirm
            </Button>
          )}
          <Button kind="small" onClick={onRevoke}>
            Revoke
          </Button>
        </div>
      </td>
    </tr>
  );
}
