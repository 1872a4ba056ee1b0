import { Link } from 'react-router';
import { count } from '../ui/format';
import { requestPath } from './requests';
import { useChangeRequests } from './useChangeRequests';

const MOST_NAMED = 3;

export function WaitingChanges() {
  const waiting = useChangeRequests({ status: 'pending' }).data?.items ?? [];
  if (waiting.length === 0) {
    return null;
  }
  return (
    <div role="status" aria-label="Waiting for approval" className="callout warning stack tight">
      <p>
        <strong>
          {count(waiting.length, 'change')} {waiting.length === 1 ? 'waits' : 'wait'} for a second person.
        </strong>{' '}
        <Link to="/approvals">All requests</Link>
      </p>
      {waiting.slice(0, MOST_NAMED).map((request) => (
        <p key={request.number}>
          <Link to={requestPath(request)}>{request.summary}</Link>, by {request.author}
        </p>
      ))}
    </div>
  );
}
