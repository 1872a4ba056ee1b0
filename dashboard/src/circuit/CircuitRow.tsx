import { useMayOperate } from '../access/useSession';
import type { Circuit, Override } from '../api/types';
import { LiveBadge } from '../live/LiveBadge';
import type { Force } from '../override/ForceDialog';
import { PolicyLink } from '../policy/PolicyLink';
import { Button } from '../ui/Button';
import { CONDITION_LOOKS } from './conditions';
import { Explanation } from './Explanation';
import { TrafficCells } from './TrafficCells';

interface Props {
  circuit: Circuit;
  /** Those that match this circuit. */
  overrides: Override[];
  onAct: (action: Force | 'release') => void;
}

/** There are several while the instances differ. */
function BreakerPolicies({ policies }: { policies: Circuit['breakerPolicies'] }) {
  if (policies.length === 0) {
    return <span className="aside">no breaker</span>;
  }
  return policies.map((policy) => (
    <span key={`${policy.name} ${policy.version}`} className="aside">
      policy <PolicyLink {...policy} />
    </span>
  ));
}

export function CircuitRow({ circuit, overrides, onAct }: Props) {
  const mayOperate = useMayOperate();
  const look = CONDITION_LOOKS[circuit.state];
  const present = Object.values(CONDITION_LOOKS).filter(({ counter }) => circuit.instances[counter] > 0);
  return (
    <tr className={circuit.state === 'closed' ? undefined : `marked ${look.tone}`}>
      <td className="state">
        <LiveBadge {...look} />
      </td>
      <th scope="row" className="endpoint">
        <div className="heading">
          <span className="name">{circuit.endpoint}</span>
          {circuit.state !== 'unknown' && <BreakerPolicies policies={circuit.breakerPolicies} />}
        </div>
        <Explanation circuit={circuit} overrides={overrides} />
      </th>
      <td>{circuit.service}</td>
      <td className="unbroken">
        {present.map(({ counter, word, tone }) => (
          <div key={counter} className={counter === 'closed' ? undefined : `${tone}-text`}>
            {circuit.instances[counter]} {word.toLowerCase()}
          </div>
        ))}
      </td>
      <TrafficCells traffic={circuit.traffic} />
      <td className="actions">
        {mayOperate && (
          <div className="row end">
            <Button kind="small" onClick={() => onAct('force-open')}>
              Force open
            </Button>
            <Button kind="small" onClick={() => onAct('force-close')}>
              Force close
            </Button>
            <Button kind="small" disabled={overrides.length === 0} onClick={() => onAct('release')}>
              Release
            </Button>
          </div>
        )}
      </td>
    </tr>
  );
}
