import type { SubmitEvent } from 'react';
import { useMayOperate } from '../access/useSession';
import type { SavedPolicy } from '../api/types';
import { Reach } from '../circuit/Reach';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { Conflict } from './Conflict';
import { DifferenceList } from './DifferenceList';
import { applyEdits } from './edits';
import { type FormState, PolicyField } from './PolicyField';
import { PolicySection } from './PolicySection';
import { ALL_FIELDS, SECTIONS, TOP_FIELDS } from './schema';
import type { useDraft } from './useDraft';
import { useSavePolicy } from './usePolicyChanges';

const INPUTS = [...ALL_FIELDS.map((field) => field.path), ...SECTIONS.map((section) => section.name)];

interface Props {
  draft: ReturnType<typeof useDraft>;
  latest: SavedPolicy | null;
  onSaved: (saved: SavedPolicy) => void;
}

export function PolicyForm({ draft, latest, onSaved }: Props) {
  const mayOperate = useMayOperate();
  const save = useSavePolicy();
  const form: FormState = {
    base: draft.base ?? {},
    edits: draft.edits,
    error: save.error,
    // What was typed during a save would vanish with the draft.
    edit: (path, text) => !save.isPending && draft.edit(path, text),
  };
  const policy = applyEdits(form.base, draft.edits);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!save.isPending) {
      save.mutate({ policy, seen: draft.base }, { onSuccess: onSaved });
    }
  }

  function startOver(change: () => void) {
    save.reset();
    change();
  }

  return (
    <form aria-label="Policy" className="stack" onSubmit={submit}>
      <fieldset className="stack" disabled={!mayOperate}>
        <div className="card padded stack">
          <div className="fields">
            {TOP_FIELDS.map((field) => (
              <PolicyField key={field.path} field={field} form={form} readOnly={field.key === 'name' && !!draft.base} />
            ))}
          </div>
          {policy.endpoint && <Reach scope={policy} />}
        </div>
        {SECTIONS.map((section) => (
          <PolicySection key={section.name} section={section} form={form} />
        ))}
      </fieldset>
      {mayOperate && (
        <div className={draft.touched ? 'card save-bar stack pinned' : 'card save-bar stack'}>
          <Failure error={save.error} shownBeside={INPUTS} />
          {draft.overtaken && !save.isPending && (
            <Conflict base={draft.base} latest={latest} onMoveToLatest={() => startOver(draft.moveToLatest)} />
          )}
          <div className="row">
            <Button type="submit" kind="primary" disabled={!draft.touched || save.isPending}>
              Save policy
            </Button>
            <Button disabled={!draft.touched} onClick={() => startOver(draft.discard)}>
              Discard edits
            </Button>
            {draft.base && <DifferenceList before={draft.base} after={policy} />}
          </div>
        </div>
      )}
    </form>
  );
}
