import type { SavedPolicy } from '../api/types';
import { Button } from '../ui/Button';
import { DifferenceList } from './DifferenceList';

interface Props {
  base: SavedPolicy | null;
  latest: SavedPolicy | null;
  onMoveToLatest: () => void;
}

/** Someone else changed the policy while the user was editing it. */
export function Conflict({ base, latest, onMoveToLatest }: Props) {
  if (!latest) {
    return (
      <p role="alert" className="callout warning">
        This policy was deleted while you were editing. Your edits are still here: restore a version from the history
        below, and they can go on top of it.
      </p>
    );
  }
  return (
    <div role="alert" className="callout warning stack">
      <p>
        {latest.updatedBy} saved v{latest.version} while you were editing. Your edits are still here. This is what they
        changed:
      </p>
      <DifferenceList before={base ?? {}} after={latest} />
      <div className="row">
        <Button onClick={onMoveToLatest}>Put my edits on top of v{latest.version}</Button>
      </div>
    </div>
  );
}
