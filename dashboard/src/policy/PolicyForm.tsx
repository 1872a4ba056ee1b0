import { type SubmitEvent, useState } from 'react';
import type { Policy, SavedPolicy } from '../api/types';
import { Reach } from '../circuit/Reach';
import { useScopeDoubts } from '../circuit/useMatch';
import { DraftAdvice } from '../tuning/DraftAdvice';
import { ProtectionGaps } from '../tuning/ProtectionGaps';
import { ReplayPanel } from '../tuning/ReplayPanel';
import { TryButtons } from '../tuning/TryButtons';
import { useReplay } from '../tuning/useAdvice';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { Segments } from '../ui/toolbar';
import { useChallenge } from '../ui/useChallenge';
import { Conflict } from './Conflict';
import { DifferenceList } from './DifferenceList';
import { differences } from './differences';
import { policyDoubts } from './doubts';
import { applyEdits, type Edits } from './edits';
import type { FormState } from './PolicyField';
import { PolicyFields } from './PolicyFields';
import { ALL_FIELDS, SECTIONS } from './schema';
import { describePolicy } from './summaries';
import { useDraft } from './useDraft';
import { useSavePolicy } from './usePolicyChanges';
import { YamlEditor } from './YamlEditor';

const INPUTS = [...ALL_FIELDS.map((field) => field.path), ...SECTIONS.map((section) => section.name)];
const VIEWS = [
  { value: 'form', label: 'Form' },
  { value: 'yaml', label: 'YAML' },
];

interface Props {
  draft: ReturnType<typeof useDraft>;
  latest: SavedPolicy | null;
  /** What a new policy started from, which is what its changes are shown against. */
  inherited?: Edits;
  onSaved: (saved: SavedPolicy) => void;
}

export function PolicyForm({ draft, latest, inherited, onSaved }: Props) {
  const save = useSavePolicy();
  const replay = useReplay();
  const challenge = useChallenge();
  const scopeDoubts = useScopeDoubts();
  const [view, setView] = useState('form');
  const [fresh, setFresh] = useState(0);
  const base: Partial<Policy> = draft.base ?? {};
  const policy = applyEdits(base, draft.edits);
  const scope = { endpoint: policy.endpoint || '', service: policy.service };
  const changed = differences(base, policy).length > 0;
  const busy = save.isPending || challenge.checking;

  function edit(edits: Edits) {
    // What was typed during a save would vanish with the draft.
    if (!busy) {
      challenge.forget();
      replay.reset();
      draft.edit(edits);
    }
  }

  async function doubts() {
    const moved = policy.endpoint !== base.endpoint || policy.service !== base.service;
    return [...(moved ? await scopeDoubts(scope) : []), ...policyDoubts(base, policy)];
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (changed && !busy) {
      challenge.unless(doubts, () => save.mutate({ policy, seen: draft.base }, { onSuccess: onSaved }));
    }
  }

  function startOver(change: () => void) {
    save.reset();
    replay.reset();
    challenge.forget();
    change();
    setFresh(fresh + 1);
  }

  function takeRemedy(edits: Edits) {
    startOver(() => draft.edit(edits));
  }

  const form: FormState = { base, edits: draft.edits, error: save.error, edit: (path, text) => edit({ [path]: text }) };
  return (
    <form aria-label="Policy" className="editor" onSubmit={submit}>
      <div className="stack">
        {draft.base && <ProtectionGaps key={draft.base.version} policy={draft.base} onEdit={takeRemedy} />}
        {replay.data && <ReplayPanel replay={replay.data} />}
        <Segments label="Edit as" choices={VIEWS} value={view} onChange={setView} />
        {view === 'form' ? (
          <PolicyFields form={form} policy={policy} exists={!!draft.base} />
        ) : (
          <YamlEditor
            key={`${fresh} ${draft.base?.version ?? 0}`}
            policy={policy}
            fixedName={draft.base?.name}
            onEdit={edit}
          />
        )}
      </div>
      <div className="card padded stack review">
        <h2>What it does</h2>
        <p className="sentence">{describePolicy(policy)}</p>
        {challenge.notice || <Reach scope={scope} />}
        {changed && (draft.base ?? inherited) && (
          <>
            <h2>Your changes</h2>
            <DifferenceList before={draft.base ?? applyEdits({}, inherited ?? {})} after={policy} />
          </>
        )}
        <Failure error={save.error} shownBeside={view === 'form' ? INPUTS : []} />
        {draft.overtaken && !save.isPending && (
          <Conflict base={draft.base} latest={latest} onMoveToLatest={() => startOver(draft.moveToLatest)} />
        )}
        <div className="row">
          <Button type="submit" kind="primary" disabled={!changed || busy}>
            Save policy
          </Button>
          <Button disabled={!draft.touched} onClick={() => startOver(draft.discard)}>
            Discard edits
          </Button>
        </div>
        <TryButtons
          policy={policy}
          basedOn={changed ? draft.base?.version : undefined}
          replay={replay}
          onStarted={() => startOver(draft.discard)}
        />
        <DraftAdvice policy={policy} saved={!!draft.base && !changed} onEdit={takeRemedy} />
      </div>
    </form>
  );
}
