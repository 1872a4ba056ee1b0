import type { Token } from '../api/types';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { RelativeTime } from '../ui/Time';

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

export function TokenRow({ token, now, onRevoke }: { token: Token; now: number; onRevoke: () => void }) {
  return (
    <tr>
      <th scope="row" className="name">
        {token.name}
      </th>
      <td>{token.role}</td>
      <td className="prose">{token.services?.join(', ') ?? <span className="muted">All services</span>}</td>
      <td>
        <Expiry at={token.expiresAt} now={now} />
      </td>
      <td>{token.lastUsedAt ? <RelativeTime at={token.lastUsedAt} /> : <span className="muted">Not yet</span>}</td>
      <td>
        {token.createdBy ? `By ${token.createdBy}` : "At a server's start"}, <RelativeTime at={token.createdAt} />
      </td>
      <td className="actions">
        <Button kind="small" onClick={onRevoke}>
          Revoke
        </Button>
      </td>
    </tr>
  );
}
