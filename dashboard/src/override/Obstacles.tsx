import type { Match, Override } from '../api/types';
import { useMatch } from '../circuit/useMatch';
import { describeOrder, describeUnlifted, isDrill, MOST_NAMED, type Order, type Scope } from './wording';

function Notice({ sentences }: { sentences: string[] }) {
  return (
    sentences.length > 0 && (
      <div className="callout warning stack tight">
        {sentences.slice(0, MOST_NAMED).map((sentence, index) => (
          <p key={index}>{sentence}</p>
        ))}
      </div>
    )
  );
}

function obstaclesTo(action: Order, { forcedOpenBy, outrankedBy }: Match): string[] {
  if (action === 'reset') {
    return forcedOpenBy.map(describeUnlifted);
  }
  if (isDrill(action)) {
    return forcedOpenBy.map((stop) => `The ${describeOrder(stop)} rejects calls before they reach a drill.`);
  }
  return outrankedBy
    .filter((rival) => action !== 'no-retries' && rival.action !== action)
    .map((rival) => `The ${describeOrder(rival)} is narrower, so it wins there until it is released.`);
}

/** The overrides that would keep an order from having its whole effect, shown while it is typed. */
export function Obstacles({ scope, action }: { scope: Scope; action: Order }) {
  const { data: match, isPlaceholderData } = useMatch(scope);
  return <Notice sentences={match && !isPlaceholderData ? obstaclesTo(action, match) : []} />;
}

/** The other force-opens on the calls that a release is meant to free. */
export function RemainingStops({ released }: { released: Override }) {
  const { data: match, isPlaceholderData } = useMatch(released);
  const others = match && !isPlaceholderData ? match.forcedOpenBy.filter(({ id }) => id !== released.id) : [];
  return <Notice sentences={others.map((other) => `The ${describeOrder(other)}, by ${other.author}, stays.`)} />;
}
