import { Link, Navigate } from 'react-router';
import type { ChangeReview } from '../api/types';
import { DifferenceList } from '../policy/DifferenceList';
import { PolicyLink } from '../policy/PolicyLink';
import { EndsCandidate } from '../tuning/CandidateNotices';
import { Badge } from '../ui/Badge';
import { count, rate, some } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { RelativeTime } from '../ui/Time';
import { useParameters } from '../ui/useParameters';
import { Decision } from './Decision';
import { STATUS_LOOKS } from './requests';
import { useReview } from './useChangeRequests';

const MOST_NAMED = 20;

function Reached({ reach }: Pick<ChangeReview, 'reach'>) {
  if (reach.circuitCount === 0) {
    return <p className="callout warning">It matches no call that has been seen.</p>;
  }
  return (
    <div className="callout neutral reach">
      <p>
        <strong>
          Reaches {count(reach.serviceCount, 'service')}, {count(reach.circuitCount, 'circuit')} and about{' '}
          {rate(reach.callsPerSecond)} calls a second.
        </strong>
      </p>
      <p>Services: {some(reach.services, reach.serviceCount, MOST_NAMED)}</p>
      <p>Endpoints: {some(reach.endpoints, reach.endpointCount, MOST_NAMED)}</p>
    </div>
  );
}

function Review({ review }: { review: ChangeReview }) {
  const { request, changes, reach } = review;
  const endsCandidates = request.status === 'pending' && ['edit', 'apply', 'adoption'].includes(request.kind);
  const summary = (
    <>
      Asked for by {request.author} <RelativeTime at={request.createdAt} />. <Link to="/approvals">All requests</Link>
    </>
  );
  return (
    <>
      <PageHeader
        title={`Change request ${request.number}`}
        badge={<Badge {...STATUS_LOOKS[request.status]} />}
        summary={summary}
      />
      <div className="editor">
        <div className="stack">
          {changes.map(({ name, before, after }) => (
            <section key={name} className="card padded stack" aria-label={`Policy ${name}`}>
              <h2>
                {before ? (after ? 'Changes' : 'Deletes') : 'Creates'} policy {name}
              </h2>
              <p className="muted">
                Policy <PolicyLink name={name} /> matches {(after ?? before)?.endpoint} in{' '}
                {(after ?? before)?.service ?? 'all services'}.
              </p>
              {endsCandidates && <EndsCandidate policy={name} />}
              <DifferenceList before={before ?? {}} after={after ?? {}} />
            </section>
          ))}
        </div>
        <div className="card padded stack review">
          <h2>What it does</h2>
          <p className="sentence">{request.summary}.</p>
          <Reached reach={reach} />
          <Decision review={review} />
        </div>
      </div>
    </>
  );
}

function Numbered({ number }: { number: string }) {
  return <Loaded query={useReview(number)}>{(review) => <Review review={review} />}</Loaded>;
}

export function ApprovalPage() {
  const [{ number = '' }] = useParameters('number');
  return /^\d+$/.test(number) ? <Numbered key={number} number={number} /> : <Navigate to="/approvals" replace />;
}
