import { Link } from 'react-router';
import type { Agent, AgentStatus } from '../api/types';
import { LiveBadge } from '../live/LiveBadge';
import type { Look } from '../ui/Badge';
import { count, NO_FIGURE } from '../ui/format';
import { RelativeTime } from '../ui/Time';
import { pathWith } from '../ui/useParameters';
import { Labels } from './Labels';

export const STATUS_LOOKS: Record<AgentStatus, Look> = {
  diverged: { word: 'Diverged', tone: 'bad' },
  refused: { word: 'Refused', tone: 'bad' },
  unreachable: { word: 'Unreachable', tone: 'bad' },
  pending: { word: 'Pending', tone: 'warning' },
  'in-sync': { word: 'In sync', tone: 'good' },
  departed: { word: 'Departed', tone: 'neutral' },
};

export function InstanceRow({ agent }: { agent: Agent }) {
  return (
    <tr>
      <td>
        <LiveBadge {...STATUS_LOOKS[agent.status]} />
      </td>
      <th scope="row">
        <span className="name">{agent.instance}</span>
        {agent.refusals.map((refusal, index) => (
          <p key={index} className="detail bad-text">
            Refused {refusal.policy ? `policy ${refusal.policy}` : 'an override'}: {refusal.reason}
          </p>
        ))}
        {agent.droppedTransitions > 0 && (
          <p className="detail warning-text">
            {count(agent.droppedTransitions, 'transition')} dropped from the timeline
          </p>
        )}
      </th>
      <td>
        <Link to={pathWith('/', { service: agent.service })}>{agent.service}</Link>
      </td>
      <td className="number">{agent.revision ?? NO_FIGURE}</td>
      <td>
        <RelativeTime at={agent.lastContact} />
      </td>
      <td>
        <RelativeTime at={agent.startedAt} />
      </td>
      <td>{agent.agentVersion}</td>
      <td>
        <Labels labels={agent.labels} />
      </td>
    </tr>
  );
}
