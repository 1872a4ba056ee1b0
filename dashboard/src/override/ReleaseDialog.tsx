import { useState } from 'react';
import { complaintAbout } from '../api/ApiError';
import type { Circuit, Override } from '../api/types';
import { Reach } from '../circuit/Reach';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { Expiry } from './Expiry';
import { RemainingStops } from './Obstacles';
import { useReleaseOverride } from './useOverrides';
import { describeOrder, describeScope } from './wording';

interface Props {
  /** What may be released. The first is offered. */
  overrides: Override[];
  /** The row that the user started from, if any. */
  circuit?: Circuit;
  onClose: () => void;
}

export function ReleaseDialog({ overrides, circuit, onClose }: Props) {
  const release = useReleaseOverride();
  const [id, setId] = useState(overrides[0]?.id);
  const [reason, setReason] = useState('');
  const override = overrides.find((candidate) => candidate.id === id);
  if (!override) {
    return null;
  }
  const broader = circuit && (override.endpoint !== circuit.endpoint || override.service !== circuit.service);

  return (
    <FormDialog
      title="Release override"
      description={`This ends the ${describeOrder(override)}.`}
      action="Release"
      disabled={release.isPending}
      onSubmit={() => release.mutate({ id: override.id, reason: reason.trim() || undefined }, { onSuccess: onClose })}
      onClose={onClose}
    >
      {overrides.length > 1 && (
        <SelectField
          label="Override"
          name="override"
          help="Several match this circuit. The others stay."
          choices={overrides.map((choice) => ({ value: choice.id, label: describeOrder(choice) }))}
          value={override.id}
          onChange={setId}
        />
      )}
      {override.held ? (
        <p>
          Held only by diverged agents, <Expiry override={override} />.
        </p>
      ) : (
        <p>
          Set by {override.author}, <Expiry override={override} />: “{override.reason}”
        </p>
      )}
      {broader && (
        <p className="callout warning">
          It is broader than this row: releasing it frees <strong>{describeScope(override)}</strong>.
        </p>
      )}
      <Reach scope={override} />
      {override.action === 'force-open' && <RemainingStops released={override} />}
      <TextField
        label="Reason"
        name="reason"
        help="Optional, for the timeline."
        value={reason}
        complaint={complaintAbout('reason', release.error)}
        onChange={setReason}
      />
      <Failure error={release.error} shownBeside={['reason']} />
    </FormDialog>
  );
}
