import type { Override } from '../api/types';
import { Badge, type Look } from '../ui/Badge';

type State = NonNullable<Override['standing']>['state'];

const LOOKS: Record<State, Look> = {
  'in-force': { word: 'In force', tone: 'neutral' },
  'partly-outranked': { word: 'Partly outranked', tone: 'warning' },
  outranked: { word: 'Outranked', tone: 'warning' },
};

export function isOutrankedAtAll({ standing }: Override): boolean {
  return standing !== undefined && standing.state !== 'in-force';
}

/** How the server, with the agents' own ranking, says that it stands against the others. */
export function StandingBadge({ override: { standing } }: { override: Override }) {
  return (
    standing && (
      <span title={standing.detail}>
        <Badge {...LOOKS[standing.state]} />
      </span>
    )
  );
}
