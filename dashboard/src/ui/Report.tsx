import type { ReactNode } from 'react';
import { Panel } from './Panel';
import { Table } from './Table';

const MOST_SHOWN = 500;

const OUTCOMES = [
  { outcome: 'left-out', label: 'Left out' },
  { outcome: 'approximated', label: 'Approximated' },
  { outcome: 'carried-over', label: 'Carried over' },
] as const;

interface Props<Finding> {
  notes: string[];
  findings: Finding[];
  columns: string[];
  cells: (finding: Finding) => ReactNode;
  /** The command that lists all the findings. */
  command: string;
}

/** What an import or an export made of each setting. */
export function Report<Finding extends { outcome: string }>(props: Props<Finding>) {
  const { notes, findings, columns, cells, command } = props;
  return (
    <Panel title="Report">
      <div className="stack findings">
        <ul>
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
        {OUTCOMES.map(({ outcome, label }) => {
          const own = findings.filter((finding) => finding.outcome === outcome);
          return (
            own.length > 0 && (
              <details key={outcome} open={outcome !== 'carried-over'}>
                <summary>
                  {label} ({own.length})
                </summary>
                <Table label={label} columns={columns} empty="None.">
                  {own.slice(0, MOST_SHOWN).map((finding, index) => (
                    <tr key={index}>{cells(finding)}</tr>
                  ))}
                </Table>
                {own.length > MOST_SHOWN && (
                  <p className="muted">
                    These are the first {MOST_SHOWN}; {command} lists all.
                  </p>
                )}
              </details>
            )
          );
        })}
      </div>
    </Panel>
  );
}
