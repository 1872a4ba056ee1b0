import { Link } from 'react-router';
import type { Drill } from '../api/types';
import type { CircuitName } from '../circuit/names';
import { describeOrder } from '../override/wording';
import { Badge } from '../ui/Badge';
import { count, sentenceCase } from '../ui/format';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { pathWith } from '../ui/useParameters';

import { useDrillResults, useDrills } from './useDrills';
import { verdictOn } from './verdict';

/** The circuits on which its failures got through. */
function Unserved({ drill }: { drill: Drill }) {
  const results = useDrillResults(drill.id).data ?? [];
  return results
    .filter(({ failed, fallbacks }) => failed > fallbacks)
    .map(({ service, endpoint, failed, fallbacks }) => (
      <p key={`${service} ${endpoint}`} className="detail">
        <Link to={pathWith('/circuit', { service, endpoint })}>
          {service} → {endpoint}
        </Link>
        : {count(failed - fallbacks, 'call')} with no fallback
      </p>
    ));
}

/** The latest drills, of one circuit or of all. With none, it shows nothing. */
export function DrillsPanel({ circuit }: { circuit?: CircuitName }) {
  const drills = useDrills(circuit).data ?? [];
  return (
    drills.length > 0 && (
      <Panel title="Drills">
        <Table label="Drills" columns={['Drill', 'When', 'Did the fallback work?']} empty="">
          {drills.map((drill) => {
            const verdict = verdictOn(drill);
            return (
              <tr key={drill.id}>
                <td className="prose">
                  {sentenceCase(describeOrder(drill))}
                  <p className="detail">
                    By {drill.author}: “{drill.reason}”
                  </p>
                </td>
                <td>
                  {drill.active ? 'Ends' : 'Ended'} <RelativeTime at={drill.endsAt} />
                </td>
                <td className="prose">
                  <Badge word={verdict.word} tone={verdict.tone} />
                  <p className="detail">{verdict.detail}</p>
                  {!circuit && drill.failed > drill.fallbacks && <Unserved drill={drill} />}
                </td>
              </tr>
            );
          })}
        </Table>
      </Panel>
    )
  );
}
