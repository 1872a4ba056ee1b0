import type { Override } from '../api/types';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { useChallenge } from '../ui/useChallenge';
import { useFields } from '../ui/useFields';
import { NoteField } from './NoteField';
import { DelayField, shareDoubts, ShareField } from './ShareField';
import { Summary } from './Summary';
import { useChangeOverride } from './useOverrides';
import { delayText, isDrill, SPANS, takesShare } from './wording';

const ENDS = [
  { value: '', label: 'As it is' },
  ...SPANS.map(({ value, label }) => ({ value, label: `${label} from now` })),
  { value: 'unlimited', label: 'When someone releases it' },
];

/** Sends only the fields that were edited, so that it undoes nothing that someone else changed meanwhile. */
export function ChangeDialog({ override, onClose }: { override: Override; onClose: () => void }) {
  const change = useChangeOverride(override.id);
  const challenge = useChallenge();
  const share = override.percent?.toString() ?? '';
  const delay = delayText(override.delayMillis);
  const drill = isDrill(override.action);
  const [form, bind] = useFields(
    { percent: share, delay, ttl: '', reason: override.reason, note: '' },
    change.error,
    challenge.forget,
  );
  const edits = {
    percent: form.percent === share ? undefined : Number(form.percent || 100),
    delay: form.delay === delay ? undefined : form.delay.trim(),
    ttl: form.ttl || undefined,
    reason: form.reason === override.reason ? undefined : form.reason,
  };

  function send() {
    change.mutate({ ...edits, note: form.note.trim() || undefined }, { onSuccess: onClose });
  }

  return (
    <FormDialog
      title="Change override"
      description={<Summary override={override} />}
      subject={override.id}
      action="Save"
      disabled={change.isPending || Object.values(edits).every((edit) => edit === undefined)}
      onSubmit={() =>
        challenge.unless(() => Promise.resolve(edits.percent === undefined ? [] : shareDoubts(form.percent)), send)
      }
      onClose={onClose}
    >
      {override.action === 'inject-delay' && <DelayField {...bind('delay')} />}
      {takesShare(override.action) && <ShareField drill={drill} {...bind('percent')} />}
      <SelectField
        label="Ends"
        choices={ENDS.filter(({ value }) => !drill || value !== 'unlimited')}
        {...bind('ttl')}
      />
      <TextField label="Reason" help={`An edit replaces what ${override.author} wrote.`} required {...bind('reason')} />
      <NoteField {...bind('note')} />
      {challenge.notice}
      <Failure error={change.error} shownBeside={Object.keys(form)} />
    </FormDialog>
  );
}
