import { type SubmitEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Policy, SavedPolicy } from '../api/types';
import { Reach } from '../circuit/Reach';
import { useScopeDoubts } from '../circuit/useMatch';
import { DraftAdvice } from '../tuning/DraftAdvice';
import { ProtectionGaps } from '../tuning/ProtectionGaps';
import { ReplayPanel } from '../tuning/ReplayPanel';
import { TryButtons } from '../tuning/TryButtons';
import { useReplay } from '../tuning/useAdvice';
import { Answer } from '../ui/Answer';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { revealAlerts } from '../ui/reveal';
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
import type { useDraft } from './useDraft';
import { useSavePolicy } from './usePolicyChanges';
import { YamlEditor, type YamlHandle } from './YamlEditor';
import { describeMissing, toYaml } from './yamlText';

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
  onTried?: (name: string) => void;
}

export function PolicyForm({ draft, latest, inherited, onSaved, onTried }: Props) {
  const save = useSavePolicy();
  const replay = useReplay();
  const challenge = useChallenge();
  const scopeDoubts = useScopeDoubts();
  const [view, setView] = useState(draft.yamlText === undefined ? 'form' : 'yaml');
  const yamlEditor = useRef<YamlHandle>(null);
  const base: Partial<Policy> = draft.base ?? {};
  const { policy, yamlError } = draft;
  const yamlComplaint = yamlError ?? (draft.touched ? describeMissing(policy) : undefined);
  const scope = { endpoint: policy.endpoint || '', service: policy.service };
  const changed = differences(base, policy).length > 0;
  const busy = save.isPending || challenge.checking;

  /** What was said of the draft before a change no longer holds after it. */
  function change(step: () => void) {
    // What was typed during a save would vanish with the draft.
    if (!busy) {
      save.reset();
      replay.reset();
      challenge.forget();
      step();
    }
  }

  function edit(edits: Edits) {
    change(() => draft.edit(edits));
  }

  function showYamlComplaint() {
    flushSync(() => setView('yaml'));
    yamlEditor.current?.showComplaint();
  }

  async function doubts() {
    const moved = policy.endpoint !== base.endpoint || policy.service !== base.service;
    return [...(moved ? await scopeDoubts(scope) : []), ...policyDoubts(base, policy)];
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (yamlComplaint) {
      showYamlComplaint();
    } else if (changed && !busy) {
      challenge.unless(doubts, send);
    }
  }

  function send() {
    // Unlike the callback, the promise also ends after the user has left the page. A failure is shown from `save`.
    save.mutateAsync({ policy, seen: draft.base }, { onSuccess: onSaved }).then(draft.discard, () => undefined);
  }

  const form: FormState = { base, edits: draft.edits, error: save.error, edit: (path, text) => edit({ [path]: text }) };
  return (
    <form aria-label="Policy" className="editor" onSubmit={submit}>
      <div className="stack">
        {draft.resumed && <p className="callout edit">Your edits from earlier are back. They are not saved yet.</p>}
        {draft.base && <ProtectionGaps key={draft.base.version} policy={draft.base} onEdit={edit} />}
        <Answer announcement={replay.data && `Replay: ${replay.data.summary}`}>
          {replay.data && <ReplayPanel replay={replay.data} />}
        </Answer>
        <Segments label="Edit as" choices={VIEWS} value={view} onChange={setView} />
        {view === 'form' && yamlError && (
          <div role="status" className="callout warning stack tight">
            <p>Your YAML is kept, but it has an error, so the form shows the last text that could be read.</p>
            <p>{yamlError}</p>
            <p>
              <Button kind="small" onClick={showYamlComplaint}>
                Back to the error
              </Button>
            </p>
          </div>
        )}
        {view === 'form' ? (
          <PolicyFields form={form} policy={policy} exists={!!draft.base} />
        ) : (
          <YamlEditor
            ref={yamlEditor}
            text={draft.yamlText ?? toYaml(policy)}
            complaint={yamlComplaint}
            onChange={(text) => change(() => draft.typeYaml(text))}
          />
        )}
      </div>
      <div className="card padded stack review">
        <h2>What it does</h2>
        <p className="sentence">{describePolicy(policy)}</p>
        <div ref={revealAlerts}>{challenge.notice || <Reach scope={scope} />}</div>
        {changed && (draft.base ?? inherited) && (
          <>
            <h2>Your changes</h2>
            <DifferenceList before={draft.base ?? applyEdits({}, inherited ?? {})} after={policy} />
          </>
        )}
        <Failure error={save.error} shownBeside={view === 'form' ? INPUTS : []} />
        {draft.overtaken && !save.isPending && (
          <Conflict base={draft.base} latest={latest} mine={policy} onMoveToLatest={() => change(draft.moveToLatest)} />
        )}
        <div className="row">
          <Button type="submit" kind="primary" disabled={!(changed || yamlError) || busy}>
            Save policy
          </Button>
          <Button disabled={!draft.touched} onClick={() => change(draft.discard)}>
            Discard edits
          </Button>
        </div>
        <TryButtons
          policy={policy}
          basedOn={changed ? (draft.base?.version ?? 0) : undefined}
          yamlError={yamlError}
          doubts={policyDoubts(base, policy)}
          replay={replay}
          onStarted={() => {
            change(draft.discard);
            onTried?.(policy.name);
          }}
        />
        <DraftAdvice policy={policy} saved={!!draft.base && !changed} onEdit={edit} />
      </div>
    </form>
  );
}
