import type { ComponentProps } from 'react';
import { TextField } from '../ui/fields';

export function shareDoubts(share: string): string[] {
  const value = Number(share);
  return value > 0 && value < 1
    ? [`${share} means ${share}% of calls. For ${Math.round(value * 100)}%, type ${Math.round(value * 100)}.`]
    : [];
}

type Bound = Omit<ComponentProps<typeof TextField>, 'label'>;

export function DelayField(field: Bound) {
  return (
    <TextField
      label="Delay"
      help="To prove a timeout, make it longer than that."
      placeholder="2s"
      required
      {...field}
    />
  );
}

export function ShareField({ drill, ...field }: Bound & { drill: boolean }) {
  return (
    <TextField
      label={`Share of calls to ${drill ? 'hit' : 'reject'} (%)`}
      help={drill ? 'Each attempt is drawn at random.' : 'Less than all sheds load, or makes a stepwise return.'}
      type="number"
      step="any"
      placeholder="100"
      {...field}
    />
  );
}
