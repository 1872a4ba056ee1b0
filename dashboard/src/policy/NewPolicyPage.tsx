import { useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useMayOperate } from '../access/useSession';
import type { Scope } from '../override/wording';
import { SuggestPanel } from '../tuning/SuggestPanel';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { useParameters } from '../ui/useParameters';
import type { Edits } from './edits';
import { PolicyForm } from './PolicyForm';
import { policyPath } from './PolicyLink';
import { type DraftState, useDraft } from './useDraft';
import { usePolicies } from './usePolicies';

function freeName(wanted: string, taken: string[], number = 1): string {
  const name = number === 1 ? wanted : `${wanted}-${number}`;
  return taken.includes(name) ? freeName(wanted, taken, number + 1) : name;
}

function Editor({ initial, scope }: { initial?: Edits; scope?: Scope }) {
  const navigate = useNavigate();
  const draft = useDraft(`new policy ${JSON.stringify(scope ?? {})}`, null, initial);
  // A new key starts the form over, so that its replay is not of the earlier draft.
  const [suggestions, setSuggestions] = useState(0);
  function takeSuggested(edits: Edits) {
    draft.edit(edits);
    setSuggestions((count) => count + 1);
  }
  return (
    <>
      {scope && <SuggestPanel scope={scope} onEdit={takeSuggested} />}
      <PolicyForm
        key={suggestions}
        draft={draft}
        latest={null}
        inherited={initial}
        onSaved={(saved) => void navigate(policyPath(saved.name), { replace: true })}
        onTried={(name) => void navigate(policyPath(name), { replace: true })}
      />
    </>
  );
}

/** A link from a circuit names the match, and may bring a section to start from. */
function EditorFor({ service, endpoint }: Scope) {
  const sections = (useLocation().state as DraftState | null)?.edits ?? { breaker: 'on' };
  const wanted = (`${service ?? ''} ${endpoint}`.match(/[A-Za-z0-9]+/g) ?? ['policy']).join('-').slice(0, 190);
  return (
    <Loaded query={usePolicies(wanted, undefined)}>
      {({ items }) => (
        <Editor
          scope={{ service, endpoint }}
          initial={{
            name: freeName(
              wanted,
              items.map(({ name }) => name),
            ),
            endpoint,
            service,
            ...sections,
          }}
        />
      )}
    </Loaded>
  );
}

export function NewPolicyPage() {
  const [{ service, endpoint }] = useParameters('service', 'endpoint');
  if (!useMayOperate()) {
    return <PageHeader title="New policy" summary="Only an operator or an admin can make a policy." />;
  }
  return (
    <>
      <PageHeader title="New policy" summary="Each section comes whole from the most specific policy that sets it." />
      {endpoint ? <EditorFor service={service} endpoint={endpoint} /> : <Editor />}
    </>
  );
}
