import { Link } from 'react-router';
import type { SavedPolicy } from '../api/types';
import { whole } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { pathWith } from '../ui/useParameters';
import { LimitsTable } from './LimitsTable';
import { isForFleet } from './names';
import { useLimits } from './useLimits';

const MOST_SHOWN = 5;

function LimitsOf({ policy }: { policy: string }) {
  const query = useLimits({ policy, limit: MOST_SHOWN });
  const total = query.data?.total ?? 0;
  const all = total > MOST_SHOWN && <Link to={pathWith('/limits', { policy })}>All {whole(total)}</Link>;
  return (
    <Panel title="Shared across the fleet" aside={all}>
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? <LimitsTable limits={items} /> : <p className="muted">No instance is taking it yet.</p>
        }
      </Loaded>
    </Panel>
  );
}

/** How a policy's rate limit stands, if it is one for the whole fleet. */
export function PolicyLimits({ policy }: { policy: SavedPolicy | null }) {
  return policy && isForFleet(policy) && <LimitsOf policy={policy.name} />;
}
