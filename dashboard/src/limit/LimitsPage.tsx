import { Link } from 'react-router';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { FilterChip } from '../ui/toolbar';
import { useParameters } from '../ui/useParameters';
import { LeftOutNotice } from './LeftOutNotice';
import { LimitsTable } from './LimitsTable';
import { NoDecider } from './NoDecider';
import { UsageLegend } from './UsageBar';
import { useLimits } from './useLimits';

const PAGE_SIZE = 100;

function NoLimits({ policy }: { policy: string | undefined }) {
  return (
    <div className="card padded stack tight">
      <h2>No instance is taking a limit {policy ? `of policy ${policy}` : 'for the fleet'}</h2>
      <p>
        A rate limit with <code>scope: fleet</code> is one limit for all instances. Add one to a{' '}
        <Link to="/policies">policy</Link>, and it shows here after the first call.
      </p>
      <NoDecider />
    </div>
  );
}

export function LimitsPage() {
  const [{ policy, cursor }, set] = useParameters('policy');
  const query = useLimits({ policy, cursor, limit: PAGE_SIZE });
  return (
    <>
      <PageHeader title="Limits" summary="The rate limits that the whole fleet shares, and how much of each is used.">
        <FilterChip label="Policy" value={policy} onChange={(chosen) => set({ policy: chosen })} />
      </PageHeader>
      <LeftOutNotice />
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <NoLimits policy={policy} />
          ) : (
            <>
              <LimitsTable limits={page.items} />
              <UsageLegend />
              <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
