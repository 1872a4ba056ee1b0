import type { Override } from '../api/types';
import { RelativeTime, Time } from '../ui/Time';

export function Expiry({ override: { expiresAt } }: { override: Pick<Override, 'expiresAt'> }) {
  if (!expiresAt) {
    return <span className="warning-text">until released</span>;
  }
  return (
    <>
      until <Time at={expiresAt} /> (<RelativeTime at={expiresAt} />)
    </>
  );
}
