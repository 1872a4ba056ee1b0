import type { ReactNode, SubmitEvent } from 'react';
import { Button } from './Button';
import { Modal } from './Modal';

interface Props {
  title: string;
  description: ReactNode;
  /** The label of the button that submits. */
  action: string;
  dangerous?: boolean;
  disabled: boolean;
  onSubmit: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** A modal form, open for as long as it is rendered. */
export function FormDialog({ title, description, action, dangerous, disabled, onSubmit, onClose, children }: Props) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!disabled) {
      onSubmit();
    }
  }

  return (
    <Modal title={title} description={description} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {children}
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" kind={dangerous ? 'danger' : 'primary'} disabled={disabled}>
            {action}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
