import { Link } from 'react-router';
import type { Override, Rollout } from '../api/types';
import { EndDrillsButton } from '../drill/EndDrillsButton';
import { useRollouts } from '../instance/useRollouts';
import { Badge } from '../ui/Badge';
import { count, whole } from '../ui/format';
import { Expiry } from './Expiry';
import { OverrideButtons } from './OverrideButtons';
import { isOutrankedAtAll, StandingBadge } from './StandingBadge';
import { useOverrides } from './useOverrides';
import { describeScope, overrideLabel } from './wording';

const SHOWN = 2;

function inForceThenSoonest(first: Override, second: Override): number {
  const idle = ({ standing }: Override) => Number(standing?.state === 'outranked');
  const end = ({ expiresAt }: Override) => (expiresAt ? Date.parse(expiresAt) : Number.MAX_SAFE_INTEGER);
  return idle(first) - idle(second) || end(first) - end(second);
}

/** Saved is not applied. The overrides page names the instances. */
function Lag({ rollout }: { rollout: Rollout | undefined }) {
  return (
    rollout &&
    rollout.applied < rollout.total && (
      <>
        <Link className="warning-text" to="/overrides">
          Only on {whole(rollout.applied)} of {count(rollout.total, 'instance')}
        </Link>
        :{' '}
      </>
    )
  );
}

/** What is still overridden, at the foot of every page. */
export function OverrideBar() {
  const overrides = useOverrides().data ?? [];
  const shown = overrides.toSorted(inForceThenSoonest).slice(0, SHOWN);
  const rollouts = useRollouts(shown.filter(({ held }) => !held).map(({ revision }) => revision));
  if (overrides.length === 0) {
    return null;
  }
  return (
    <aside className="override-bar" aria-label="Overrides in force">
      <ul className="plain grows">
        {shown.map((override) => (
          <li key={override.id} className="row">
            <Badge word={overrideLabel(override)} tone="manual" />
            <span className="scope">
              {isOutrankedAtAll(override) && (
                <>
                  <StandingBadge override={override} />{' '}
                </>
              )}
              <Lag rollout={rollouts.get(override.revision)} />
              <strong>{describeScope(override)}</strong>, by {override.author}, <Expiry override={override} />
            </span>
            <span className="muted clipped grows reason">“{override.reason}”</span>
            <OverrideButtons override={override} />
          </li>
        ))}
      </ul>
      <EndDrillsButton />
      {overrides.length > SHOWN && (
        <Link className="unbroken" to="/overrides">
          All {whole(overrides.length)} overrides
        </Link>
      )}
    </aside>
  );
}
