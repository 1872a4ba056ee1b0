import { Link } from 'react-router';
import type { TimelineEvent } from '../api/types';
import { CONDITION_LOOKS } from '../circuit/conditions';
import { Exceptions } from '../circuit/Exceptions';
import { circuitPath } from '../circuit/names';
import { policyPath } from '../policy/PolicyLink';
import { Badge, type Look } from '../ui/Badge';
import { useUtc } from '../ui/clock';
import { count, NO_FIGURE, some } from '../ui/format';
import { Time } from '../ui/Time';
import { FleetPool } from './FleetPool';
import type { Folded } from './folding';
import { describeDropped, describeEvent, isEdit, isFleetDecision } from './sentences';
import { UndoButton } from './UndoButton';

function eventLook(event: TimelineEvent): Look {
  const { type, to } = event;
  if (to) {
    return CONDITION_LOOKS[to];
  }
  if (isEdit(event)) {
    return { word: 'Policy', tone: 'edit' };
  }
  if (event.changeRequest !== undefined) {
    return { word: 'Approval', tone: 'edit' };
  }
  if (type !== 'reset' && !type.startsWith('override-')) {
    return { word: /^(token|target)-/.test(type) ? 'Settings' : 'Fleet', tone: 'neutral' };
  }
  return { word: type === 'reset' ? 'Reset' : 'Override', tone: 'manual' };
}

export function EventRow({ event, instances }: Folded) {
  const { type, service, endpoint, policy } = event;
  const reporters = instances.size > 1 ? count(instances.size, 'instance') : event.instance;
  const who = isFleetDecision(event) ? 'the fleet' : reporters;
  const pool = event.evidence?.pool;
  useUtc();
  return (
    <tr>
      <td>
        <Time at={event.time} />
      </td>
      <td>
        <Badge {...eventLook(event)} />
      </td>
      <td className="name">
        {type === 'transition' && service && endpoint ? (
          <Link to={circuitPath({ service, endpoint })}>{endpoint}</Link>
        ) : (
          endpoint
        )}
      </td>
      <td>
        {service ?? <span className="muted">{endpoint ? 'All services' : NO_FIGURE}</span>}
        {who && (
          <span className="muted" title={some(pool?.names ?? [...instances], pool?.contributing ?? instances.size, 20)}>
            {' '}
            · {who}
          </span>
        )}
      </td>
      <td className="prose">
        {describeEvent(event)}.{' '}
        {policy && type !== 'transition' && (
          <Link className="underlined" to={policyPath(policy)}>
            History
          </Link>
        )}
        <Exceptions counts={event.evidence?.exceptions} />
        <FleetPool event={event} />
        {describeDropped(event).map((sentence) => (
          <p key={sentence} className="detail warning-text">
            {sentence}
          </p>
        ))}
      </td>
      <td className="actions">
        <UndoButton event={event} />
      </td>
    </tr>
  );
}
