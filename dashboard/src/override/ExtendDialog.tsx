import type { Override } from '../api/types';
import { Failure } from '../ui/Failure';
import { SelectField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { useFields } from '../ui/useFields';
import { NoteField } from './NoteField';
import { Summary } from './Summary';
import { useChangeOverride } from './useOverrides';
import { SPANS } from './wording';

const ENDS = [
  ...SPANS.map(({ value, label }) => ({ value, label: `${label} later than it would` })),
  { value: 'unlimited', label: 'When someone releases it' },
];

/** Moves an override's end, and nothing else. */
export function ExtendDialog({ override, onClose }: { override: Override; onClose: () => void }) {
  const change = useChangeOverride(override.id);
  const [form, bind] = useFields({ extendBy: '30m', note: '' }, change.error);
  const end = form.extendBy === 'unlimited' ? { ttl: 'unlimited' } : { extendBy: form.extendBy };

  return (
    <FormDialog
      title="Extend override"
      description={<Summary override={override} />}
      subject={override.id}
      action="Save"
      disabled={change.isPending}
      onSubmit={() => change.mutate({ ...end, note: form.note.trim() || undefined }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <SelectField label="Ends" choices={ENDS} {...bind('extendBy')} />
      <NoteField {...bind('note')} />
      <Failure error={change.error} shownBeside={Object.keys(form)} />
    </FormDialog>
  );
}
