import { useEffect, useRef, useState } from 'react';
import { fieldAtFault, hasStatus } from '../api/ApiError';
import { reveal } from './reveal';

interface Props {
  error: Error | null;
  /** The inputs that show their own complaints. */
  shownBeside?: string[];
}

/** Why something that the user asked for failed. It comes into view, and if it is about the input, goes with an edit. */
export function Failure({ error, shownBeside = [] }: Props) {
  const alert = useRef<HTMLParagraphElement>(null);
  const [answered, setAnswered] = useState<Error | null>(null);
  const shown = error && error !== answered && !shownBeside.includes(fieldAtFault(error) ?? '');
  const message = shown ? error.message : undefined;

  useEffect(() => reveal(alert.current), [message]);
  useEffect(() => {
    const form = hasStatus(error, 400) ? alert.current?.closest('form') : undefined;
    // After React has handled the edit: to draw the form again before that would put the input's old value back.
    const onEdit = () => setTimeout(() => setAnswered(error));
    form?.addEventListener('input', onEdit);
    return () => form?.removeEventListener('input', onEdit);
  }, [error]);

  return (
    message !== undefined && (
      <p ref={alert} role="alert" className="callout bad">
        {message}
      </p>
    )
  );
}
