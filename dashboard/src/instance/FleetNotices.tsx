import { Link } from 'react-router';
import { count } from '../ui/format';
import { SilentServices } from './SilentServices';
import { useFleet } from './useFleet';

/** The agents that no list shows, because they have no link. */
export function FleetNotices() {
  const fleet = useFleet().data;
  if (!fleet) {
    return null;
  }
  return (
    <>
      {fleet.lockedOut > 0 && (
        <p role="status" className="callout bad">
          <strong>A token that was revoked or has expired has cut off {count(fleet.lockedOut, 'instance')}.</strong>{' '}
          <Link to="/instances?status=unreachable">See which</Link>
        </p>
      )}
      {fleet.refusedTokens > 0 && (
        <p role="status" className="callout warning">
          <strong>Refused {count(fleet.refusedTokens, 'connection')} for a bad token</strong> in the last five minutes.
          An agent whose token is revoked, expired or lost with a database keeps what it has, and gets no change or
          override.
        </p>
      )}
      {fleet.silentServices.length > 0 && <SilentServices services={fleet.silentServices} />}
    </>
  );
}
