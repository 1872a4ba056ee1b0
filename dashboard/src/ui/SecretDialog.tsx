import { type ReactNode, useState } from 'react';
import { Button } from './Button';
import { TextField } from './fields';
import { Modal } from './Modal';

interface Props {
  title: string;
  description: string;
  secret: string;
  onClose: () => void;
  children?: ReactNode;
}

export function SecretDialog({ title, description, secret, onClose, children }: Props) {
  const [outcome, setOutcome] = useState('');

  async function copy() {
    try {
      await navigator.clipboard.writeText(secret);
      setOutcome('Copied.');
    } catch {
      // Over plain HTTP, a browser gives no clipboard to a page from another machine.
      setOutcome('The browser refused. Select the secret and copy it.');
    }
  }

  return (
    <Modal title={title} description={description} onClose={onClose}>
      <TextField label="Secret" name="secret" readOnly value={secret} onChange={() => undefined} />
      {children}
      <div className="row end">
        <span role="status">{outcome}</span>
        <Button kind="primary" onClick={() => void copy()}>
          Copy
        </Button>
        {/* The second half of a double click was meant for the form. */}
        <Button onClick={({ detail }) => detail < 2 && onClose()}>Done</Button>
      </div>
    </Modal>
  );
}
