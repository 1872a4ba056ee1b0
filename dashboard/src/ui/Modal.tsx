import { Dialog } from '@base-ui/react/dialog';
import type { ReactNode } from 'react';
import { revealAlerts } from './reveal';

interface Props {
  title: string;
  description: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The shell returns the focus afterwards, also when the opener is gone. */
export function Modal({ title, description, onClose, children }: Props) {
  return (
    <Dialog.Root open onOpenChange={onClose} disablePointerDismissal>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup ref={revealAlerts} finalFocus={false} className="dialog card padded stack">
          <div>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description className="muted">{description}</Dialog.Description>
          </div>
          {children}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
