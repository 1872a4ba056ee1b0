import { Link } from 'react-router';
import type { Agent, AgentStatus } from '../api/types';
import { LiveBadge } from '../live/LiveBadge';
import type { Look } from '../ui/Badge';
import { count, NO_FIGURE } from '../ui/format';
import { RelativeTime } from '../ui/Time';
import { pathWith } from '../ui/useParameters';
import { Labels } from './Labels';

export const STATUS_LOOKS: Record<AgentStatus, Look & { meaning: string }> = {
  diverged: {
    word: 'Diverged',
    tone: 'bad',
    meaning: 'It holds policies that this database never issued, as after a restore, and keeps them.',
  },
  refused: {
    word: 'Refused',
    tone: 'bad',
    meaning: 'It runs everything but the policies or overrides that its row names.',
  },
  unreachable: {
    word: 'Unreachable',
    tone: 'bad',
    meaning: 'It has no link. If it is still running, it keeps its policies and gets no change.',
  },
  pending: {
    word: 'Pending',
    tone: 'warning',
    meaning: 'It is connected, and has not yet confirmed the latest change.',
  },
  partial: {
    word: 'Partial',
    tone: 'warning',
    meaning: 'Its agent is too old for the parts of policies that its row names. It runs the rest.',
  },
  'in-sync': { word: 'In sync', tone: 'good', meaning: 'It runs the current policies and overrides.' },
  departed: {
    word: 'Departed',
    tone: 'neutral',
    meaning: 'It shut down, or has been silent for five minutes. It is in no count.',
  },
};

export function InstanceRow({ agent }: { agent: Agent }) {
  return (
    <tr>
      <td>
        <LiveBadge {...STATUS_LOOKS[agent.status]} />
      </td>
      <th scope="row">
        <span className="name">{agent.instance}</span>
        {agent.lockedOut && (
          <p className="detail bad-text">
            Cut off: its token {agent.lockedOut.token} has {agent.lockedOut.revoked ? 'been revoked' : 'expired'}.
          </p>
        )}
        {agent.refusals.map((refusal, index) => (
          <p key={index} className="detail bad-text">
            Refused {refusal.policy ? `policy ${refusal.policy}` : 'an override'}: {refusal.reason}
          </p>
        ))}
        {agent.missing.map(({ part, policies }) => (
          <p key={part} className="detail warning-text">
            Runs {policies.join(', ')} without {part}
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
