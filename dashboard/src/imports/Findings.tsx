import type { ImportFinding } from '../api/types';
import { Report } from '../ui/Report';

function cells(finding: ImportFinding) {
  return (
    <>
      <th scope="row" className="described">
        <code>{finding.key}</code>
        <p className="detail">
          {finding.file}, line {finding.line}
        </p>
      </th>
      <td>
        <code>{finding.value}</code>
      </td>
      <td>{finding.reason}</td>
    </>
  );
}

export function Findings(report: { notes: string[]; findings: ImportFinding[] }) {
  return <Report {...report} columns={['Key', 'Value', 'Reason']} cells={cells} command="fusebox import" />;
}
