import type { ComponentProps } from 'react';
import { TextField } from '../ui/fields';

export function NoteField(field: Omit<ComponentProps<typeof TextField>, 'label'>) {
  return <TextField label="Note" help="Optional, for the timeline. The override keeps its reason." {...field} />;
}
