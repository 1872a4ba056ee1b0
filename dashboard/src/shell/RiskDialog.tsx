import { AlertDialog } from '@base-ui/react/alert-dialog';
import { useEffect, useState } from 'react';
import { askThrough, type Question } from '../api/risks';
import { Button } from '../ui/Button';

/** Puts a dangerous change to the user, on top of whichever form it came from. */
export function RiskDialog() {
  const [questions, setQuestions] = useState<Question[]>([]);
  useEffect(() => askThrough((asked) => setQuestions((earlier) => [...earlier, asked])), []);
  const [question] = questions;
  if (!question) {
    return null;
  }

  function answer(accepted: boolean) {
    question?.answer(accepted);
    setQuestions((all) => all.slice(1));
  }

  return (
    <AlertDialog.Root open onOpenChange={() => answer(false)}>
      <AlertDialog.Portal>
        <AlertDialog.Backdrop className="backdrop" />
        <AlertDialog.Popup finalFocus={false} className="dialog card padded stack">
          <AlertDialog.Title>Nothing is saved yet. Is this right?</AlertDialog.Title>
          <AlertDialog.Description render={<div />} className="callout warning stack tight">
            {question.risks.map((risk) => (
              <p key={risk}>{risk}</p>
            ))}
          </AlertDialog.Description>
          <div className="row end">
            <Button onClick={() => answer(false)}>Go back</Button>
            {/* The second half of a double click was meant for the form. */}
            <Button kind="danger" onClick={({ detail }) => detail < 2 && answer(true)}>
              Go ahead
            </Button>
          </div>
        </AlertDialog.Popup>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
