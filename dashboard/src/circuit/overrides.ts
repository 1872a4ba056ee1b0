import type { Circuit, Override } from '../api/types';
import { describeOrder, isDrill } from '../override/wording';

/** Those in force first. */
export function overridesOf(circuit: Circuit, all: Override[]): Override[] {
  const ids = new Set([...circuit.overrideIdsInForce, ...circuit.overrideIds]);
  return [...ids].flatMap((id) => all.find((override) => override.id === id) ?? []);
}

function hasSameEffect(one: Override, other: Override): boolean {
  return one.action === other.action && (one.percent ?? 100) === (other.percent ?? 100);
}

function bearing({ overrideIdsInForce: obeyed }: Circuit, override: Override, beside: Override[]): string {
  const outranked = override.standing?.outrankedBy.some((id) => obeyed.includes(id));
  if (isDrill(override.action)) {
    return override.standing?.state === 'outranked' ? 'Outranked' : 'Running';
  }
  if (override.action === 'no-retries' || obeyed.includes(override.id)) {
    return outranked ? 'In force on some instances' : 'In force';
  }
  if (beside.some((other) => obeyed.includes(other.id) && hasSameEffect(other, override))) {
    return 'Also ordered';
  }
  return outranked || override.standing?.state === 'outranked' ? 'Outranked' : 'Not confirmed by any instance';
}

/** What an override comes to on one circuit, by what its instances say that they obey. A ban on retries has no rival. */
export function describeBearing(circuit: Circuit, override: Override, beside: Override[] = []): string {
  return `${bearing(circuit, override, beside)}: ${describeOrder(override)}`;
}
