import { Link } from 'react-router';
import type { FleetLimit } from '../api/types';
import { LiveBadge } from '../live/LiveBadge';
import { PolicyLink } from '../policy/PolicyLink';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { useParameters } from '../ui/useParameters';
import { LimitTotals } from './LimitTotals';
import { type LimitName, limitPath, limitTitle } from './names';
import { NoDecider } from './NoDecider';
import { SharesTable } from './SharesTable';
import { useLimit } from './useLimits';
import { describeLimit, describeSpan, limitLook } from './wording';

function Origin({ name: { policy, service } }: { name: LimitName }) {
  return service ? (
    `Set in the code of ${service}.`
  ) : (
    <>
      Set by policy <PolicyLink name={policy} />.
    </>
  );
}

function NotTaken() {
  return (
    <div className="card padded stack tight">
      <h2>No instance is taking this limit</h2>
      <p>
        An instance gets a share when it first makes a call under it. <Link to="/limits">See all limits</Link>
      </p>
      <NoDecider />
    </div>
  );
}

function Meanings({ limit }: { limit: FleetLimit }) {
  return (
    <section className="card padded stack tight" aria-label="What the figures mean">
      <h2>What the figures mean</h2>
      <p>Each is a number of calls {describeSpan(limit.perMillis)}. A retry counts as a call.</p>
      <p>
        <strong>Share:</strong> What the instance may use now. Shares follow demand.
      </p>
      <p>
        <strong>Wanted:</strong> Its demand, rejected calls included, and rounded up.
      </p>
      <p>
        <strong>Used:</strong> What it last reported. Instances report at different moments, so the total may be a
        little off.
      </p>
      <p>
        <strong>Fallback:</strong> The share that it keeps to when it hears nothing from the control plane.
      </p>
    </section>
  );
}

function Details({ name }: { name: LimitName }) {
  const query = useLimit(name);
  const limit = query.data?.limit;
  const summary = (
    <>
      {limit && `${describeLimit(limit)} for all instances together. `}
      <Origin name={name} />
    </>
  );
  return (
    <>
      <PageHeader
        title={`Limit ${limitTitle(name)}`}
        badge={limit && <LiveBadge {...limitLook(limit)} />}
        summary={summary}
      />
      <Loaded query={query}>
        {(found) =>
          found ? (
            <>
              <LimitTotals limit={found.limit} />
              <SharesTable shares={found.shares} />
              <Meanings limit={found.limit} />
            </>
          ) : (
            <NotTaken />
          )
        }
      </Loaded>
    </>
  );
}

export function LimitPage() {
  const [{ policy, endpoint, service }] = useParameters('policy', 'endpoint', 'service');
  if (!policy) {
    return <PageHeader title="No such limit" summary={<Link to="/limits">See all limits</Link>} />;
  }
  const name = { policy, endpoint, service };
  return <Details key={limitPath(name)} name={name} />;
}
