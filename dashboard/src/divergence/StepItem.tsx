import type { ReactNode } from 'react';
import { Badge } from '../ui/Badge';

export function StepItem({ title, done, children }: { title: string; done: boolean; children: ReactNode }) {
  return (
    <li>
      <div className="stack">
        <h3>
          {title} <Badge word={done ? 'Done' : 'To do'} tone={done ? 'good' : 'warning'} />
        </h3>
        {children}
      </div>
    </li>
  );
}
