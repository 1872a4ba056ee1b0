import type { Policy, SavedPolicy } from '../api/types';
import { Button } from '../ui/Button';
import { DifferenceList } from './DifferenceList';
import { editsBetween } from './edits';

interface Props {
  base: SavedPolicy | null;
  latest: SavedPolicy | null;
  mine: Policy;
  onMoveToLatest: () => void;
}

/** The fields to which both gave a new value, and not the same one. */
function contested(base: Partial<Policy>, theirs: Policy, mine: Policy): string[] {
  const myEdits = editsBetween(base, mine);
  const theirEdits = Object.entries(editsBetween(base, theirs));
  return theirEdits.filter(([path, text]) => path in myEdits && myEdits[path] !== text).map(([path]) => path);
}

/** Someone else changed the policy while the user was editing it. */
export function Conflict({ base, latest, mine, onMoveToLatest }: Props) {
  if (!latest) {
    return (
      <p role="alert" className="callout warning">
        This policy was deleted while you were editing. Your edits are still here: restore a version from the history
        below, and they can go on top of it.
      </p>
    );
  }
  const both = contested(base ?? {}, latest, mine);
  return (
    <div role="alert" className="callout warning stack">
      <p>
        {latest.updatedBy} saved v{latest.version} while you were editing. Your edits are still here. This is what they
        changed:
      </p>
      <DifferenceList before={base ?? {}} after={latest} />
      {both.length > 0 && <p>You both changed {both.join(', ')}. There your edit would replace theirs.</p>}
      <div className="row">
        <Button onClick={onMoveToLatest}>Put my edits on top of v{latest.version}</Button>
      </div>
    </div>
  );
}
