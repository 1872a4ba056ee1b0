import { memo, useDeferredValue } from 'react';
import { Link } from 'react-router';
import type { Circuit } from '../api/types';
import { CircuitMenu } from '../circuit/CircuitMenu';
import { CONDITION_LOOKS, describeCaveat, lookOf, sharesOf } from '../circuit/conditions';
import { circuitPath } from '../circuit/names';
import { describeBearing, overridesOf } from '../circuit/overrides';
import { describeTrip, policyLabel } from '../history/sentences';
import { LiveBadge } from '../live/LiveBadge';
import { useOverrides } from '../override/useOverrides';
import { Sparkline } from '../traffic/Sparkline';
import { Badge, type Tone } from '../ui/Badge';
import { latency, NO_FIGURE, percent, rate, sentenceCase, whole } from '../ui/format';
import { RelativeTime } from '../ui/Time';
import type { Placed } from './steadyOrder';

function Remark({ circuit }: { circuit: Circuit }) {
  const overrides = overridesOf(circuit, useOverrides().data ?? []);
  const { trip, state, breakerPolicies } = circuit;
  const [override] = overrides;
  if (override && (state !== 'open' || !trip)) {
    return <span className="manual-text">{describeBearing(circuit, override)}</span>;
  }
  const caveat = describeCaveat(circuit);
  if (caveat) {
    return <span className="evidence">{sentenceCase(caveat)}</span>;
  }
  if (trip) {
    return (
      <span className="evidence" title={describeTrip(trip)}>
        {describeTrip(trip)}
      </span>
    );
  }
  if (state === 'unknown') {
    return 'No instance can be reached';
  }
  return breakerPolicies.map(({ name, version }) => `Policy ${policyLabel(name, version)}`).join(', ') || 'No breaker';
}

function Share({ value, tone }: { value: number | undefined; tone: Tone }) {
  return (
    <td className={value ? `number ${tone}-text` : 'number muted'}>
      {value === undefined ? NO_FIGURE : percent(value)}
    </td>
  );
}

/** Always two lines high, so that a change of state moves no other row. A keystroke in the search box does not draw it again. */
export const CircuitRow = memo(function CircuitRow({ circuit, gone, withMenu }: Placed & { withMenu: boolean }) {
  // The chart and the menu are most of the work, so a new row shows its text first.
  const complete = useDeferredValue(true, false);
  const { traffic, instances, since } = circuit;
  const look = lookOf(circuit);
  const { failed, rejected } = sharesOf(circuit);
  const present = Object.values(CONDITION_LOOKS).filter(({ counter }) => instances[counter] > 0);
  return (
    <tr className={gone ? 'gone' : look.tone === 'good' ? undefined : `marked ${look.tone}`}>
      <td>{gone ? <Badge word="Moved" tone="neutral" /> : <LiveBadge {...look} />}</td>
      <th scope="row">
        <Link className="name clipped" to={circuitPath(circuit)} title={circuit.endpoint}>
          {circuit.endpoint}
        </Link>
        <div className="detail clipped">
          <Remark circuit={circuit} />
        </div>
      </th>
      <td>
        <span className="clipped" title={circuit.service}>
          {circuit.service}
        </span>
        {circuit.owner && (
          <div className="detail clipped" title={`Owned by ${circuit.owner}`}>
            Owner: {circuit.owner}
          </div>
        )}
      </td>
      <td>
        <span className="clipped">
          {present.map(({ counter, word }) => `${whole(instances[counter])} ${word.toLowerCase()}`).join(', ')}
        </span>
        {since && (
          <div className="detail clipped">
            Tripped <RelativeTime at={since} />
          </div>
        )}
      </td>
      <td>{complete && <Sparkline trend={circuit.trend} />}</td>
      <td className="number">{traffic ? rate(traffic.callsPerSecond) : NO_FIGURE}</td>
      <Share value={failed} tone="bad" />
      <Share value={rejected} tone="warning" />
      <td className="number">{traffic?.latency ? latency(traffic.latency.p50Millis) : NO_FIGURE}</td>
      <td className="number">{traffic?.latency ? latency(traffic.latency.p99Millis) : NO_FIGURE}</td>
      <td className="actions">{complete && withMenu && <CircuitMenu circuit={circuit} />}</td>
    </tr>
  );
});
