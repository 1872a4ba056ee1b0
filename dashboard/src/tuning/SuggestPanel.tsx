import type { Scope } from '../override/wording';
import { type Edits, sectionEdits } from '../policy/edits';
import { SECTIONS } from '../policy/schema';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { TextField } from '../ui/fields';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { useKeptFields } from '../ui/useFields';
import { useSuggestion } from './useAdvice';

/** Fills a new policy's sections from its traffic, and gives the reasons. */
export function SuggestPanel({ scope, onEdit }: { scope: Scope; onEdit: (edits: Edits) => void }) {
  const suggest = useSuggestion();
  const [agreed, bind] = useKeptFields(
    `agreed ${JSON.stringify(scope)}`,
    { latency: '', availabilityPercent: '' },
    suggest.error,
  );

  function ask() {
    const availabilityPercent = agreed.availabilityPercent ? Number(agreed.availabilityPercent) : undefined;
    suggest.mutate(
      { ...scope, latency: agreed.latency.trim() || undefined, availabilityPercent },
      { onSuccess: ({ policy }) => SECTIONS.forEach((section) => onEdit(sectionEdits(policy, section))) },
    );
  }

  return (
    <Panel title="Start from the traffic">
      <div className="row wraps agreed">
        <TextField label="Agreed p99" placeholder="Optional, as in 300ms" {...bind('latency')} />
        <TextField
          label="Agreed availability (%)"
          placeholder="Optional, as in 99.9"
          type="number"
          step="any"
          {...bind('availabilityPercent')}
        />
        <Button disabled={suggest.isPending} onClick={ask}>
          Suggest
        </Button>
      </div>
      <Failure error={suggest.error} shownBeside={['latency', 'availabilityPercent']} />
      {suggest.data && (
        <Table label="Reasons" columns={['Field', 'Value', 'Reason']} empty="">
          {suggest.data.reasons.map(({ field, value, reason }) => (
            <tr key={field}>
              <th scope="row">{field}</th>
              <td>{value}</td>
              <td className="prose">{reason}</td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  );
}
