import type { Policy } from '../api/types';
import { differences } from './differences';

export function DifferenceList({ before, after }: { before: Partial<Policy>; after: Partial<Policy> }) {
  return (
    <ul className="differences">
      {differences(before, after).map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
