import type { Circuit } from '../api/types';
import { useStale } from '../live/outage';
import { NO_FIGURE } from '../ui/format';
import { CONDITION_LOOKS, CONDITIONS } from './conditions';

/** How many circuits are in each state. */
export function Summary({ circuits }: { circuits: Circuit[] }) {
  const stale = useStale();
  return (
    <dl className="tiles">
      {CONDITIONS.map((condition) => {
        const { word, tone } = CONDITION_LOOKS[condition];
        const amount = circuits.filter((circuit) => circuit.state === condition).length;
        return (
          <div key={condition} className={amount > 0 && !stale ? `card tile lit ${tone}` : 'card tile'}>
            <dt>{word}</dt>
            <dd>{stale ? NO_FIGURE : amount}</dd>
          </div>
        );
      })}
    </dl>
  );
}
