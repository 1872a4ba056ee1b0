import { Dialog } from '@base-ui/react/dialog';
import type { ReactNode, SubmitEvent } from 'react';
import { Button } from './Button';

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
    <Dialog.Root open onOpenChange={onClose} disablePointerDismissal>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup className="dialog card padded">
          <form className="stack" onSubmit={submit}>
            <div>
              <Dialog.Title>{title}</Dialog.Title>
              <Dialog.Description className="muted">{description}</Dialog.Description>
            </div>
            {children}
            <div className="row end">
              <Button onClick={onClose}>Cancel</Button>
              <Button type="submit" kind={dangerous ? 'danger' : 'primary'} disabled={disabled}>
                {action}
              </Button>
            </div>
          </form>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
