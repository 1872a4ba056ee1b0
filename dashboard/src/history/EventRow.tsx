import { Link } from 'react-router';
import type { TimelineEvent } from '../api/types';
import { CONDITION_LOOKS } from '../circuit/conditions';
import { policyPath } from '../policy/PolicyLink';
import { Badge, type Look } from '../ui/Badge';
import { Time } from '../ui/Time';
import { describeEvent } from './sentences';

function lookOf({ type, to }: TimelineEvent): Look {
  if (to) {
    return CONDITION_LOOKS[to];
  }
  if (type.startsWith('policy-')) {
    return { word: 'Policy', tone: 'neutral' };
  }
  if (type !== 'reset' && !type.startsWith('override-')) {
    return { word: type.startsWith('token-') ? 'Token' : 'Fleet', tone: 'neutral' };
  }
  return { word: type === 'reset' ? 'Reset' : 'Override', tone: 'manual' };
}

export function EventRow({ event }: { event: TimelineEvent }) {
  return (
    <tr>
      <td>
        <Time at={event.time} />
      </td>
      <td>
        <Badge {...lookOf(event)} />
      </td>
      <td className="unbroken">
        <span className="name">{event.endpoint}</span>
      </td>
      <td className="unbroken">
        {event.service ?? <span className="muted">All services</span>}
        {event.instance && <span className="muted"> · {event.instance}</span>}
      </td>
      <td className="prose">
        {describeEvent(event)}.{' '}
        {event.policy && event.type !== 'transition' && <Link to={policyPath(event.policy)}>History</Link>}
      </td>
    </tr>
  );
}
