import { useState } from 'react';
import type { NewToken } from '../api/types';
import { Button } from '../ui/Button';
import { TextField } from '../ui/fields';
import { Modal } from '../ui/Modal';

export function SecretDialog({ made, onClose }: { made: NewToken; onClose: () => void }) {
  const [outcome, setOutcome] = useState('');

  async function copy() {
    try {
      await navigator.clipboard.writeText(made.secret);
      setOutcome('Copied.');
    } catch {
      // Over plain HTTP, a browser gives no clipboard to a page from another machine.
      setOutcome('The browser refused. Select the secret and copy it.');
    }
  }

  return (
    <Modal
      title={`Made token ${made.token.name}`}
      description="Copy its secret now. The server keeps only a hash, so it cannot be shown again."
      onClose={onClose}
    >
      <TextField label="Secret" name="secret" readOnly value={made.secret} onChange={() => undefined} />
      <div className="row end">
        <span role="status">{outcome}</span>
        <Button kind="primary" onClick={() => void copy()}>
          Copy
        </Button>
        <Button onClick={onClose}>Done</Button>
      </div>
    </Modal>
  );
}
