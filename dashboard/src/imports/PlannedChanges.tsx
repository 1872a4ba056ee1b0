import type { PlannedChange } from '../api/types';
import { DifferenceList } from '../policy/DifferenceList';
import { SECTIONS } from '../policy/schema';
import { summarize } from '../policy/summaries';
import { Badge } from '../ui/Badge';
import { Table } from '../ui/Table';

const MOST_SHOWN = 200;

function Row({ change: { name, before, after, overwrites, ends } }: { change: PlannedChange }) {
  return (
    <tr>
      <th scope="row" className="described">
        <span className="name">{name}</span>
        <p className="detail">{after?.endpoint}</p>
      </th>
      <td>
        {before ? <Badge word="Replaces a saved one" tone="warning" /> : <Badge word="New" tone="edit" />}
        {before && overwrites && (
          <p className="detail">
            It replaces v{overwrites.version}, by {overwrites.author}.
          </p>
        )}
        {ends && (
          <p className="detail">
            <strong>
              It ends the {ends.mode} v{ends.version}, by {ends.author}.
            </strong>
          </p>
        )}
        <details>
          <summary>Values</summary>
          <DifferenceList before={before ?? {}} after={after ?? {}} />
        </details>
      </td>
      {SECTIONS.map((section) => (
        <td key={section.name}>{after && summarize(after, section)}</td>
      ))}
    </tr>
  );
}

/** Those that end a candidate or replace a saved policy come first, so that none is hidden in a long list. */
export function PlannedChanges({ changes }: { changes: PlannedChange[] }) {
  const weight = ({ before, ends }: PlannedChange) => (ends ? 2 : before ? 1 : 0);
  const ordered = [...changes].sort((a, b) => weight(b) - weight(a));
  return (
    <>
      <Table
        label="Policies to import"
        columns={['Policy', 'Change', ...SECTIONS.map((section) => section.label)]}
        empty="These policies are all saved already, just as they are."
      >
        {ordered.slice(0, MOST_SHOWN).map((change) => (
          <Row key={change.name} change={change} />
        ))}
      </Table>
      {changes.length > MOST_SHOWN && <p className="muted">And {changes.length - MOST_SHOWN} more.</p>}
    </>
  );
}
