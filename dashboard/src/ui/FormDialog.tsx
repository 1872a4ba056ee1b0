import { isValidElement, type ReactNode, type SubmitEvent } from 'react';
import { Button } from './Button';
import { KeptInputsContext, useKeptInputs } from './keptInputs';
import { Modal } from './Modal';

interface Props {
  title: string;
  description: ReactNode;
  /** What it is about, where the description's own words do not say. */
  subject?: string;
  /** The label of the button that submits. */
  action: string;
  dangerous?: boolean;
  disabled: boolean;
  onSubmit: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** Without what components draw, such as a time that counts down. */
function wordsOf(node: ReactNode): string {
  if (Array.isArray(node)) {
    return (node as ReactNode[]).map(wordsOf).join('');
  }
  if (isValidElement<{ children?: ReactNode }>(node)) {
    return wordsOf(node.props.children);
  }
  return typeof node === 'string' ? node : '';
}

/**
 * A modal form, open for as long as it is rendered. If a reload or the end of the session takes it away, what was typed
 * is there again when it next opens with the same title and subject.
 */
export function FormDialog(props: Props) {
  const { title, description, subject, action, dangerous, disabled, onSubmit, onClose, children } = props;
  const { inputs, restored } = useKeptInputs(`${title} ${subject ?? wordsOf(description)}`);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!disabled) {
      onSubmit();
    }
  }

  return (
    <Modal title={title} description={description} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {restored && <p className="callout edit">What you typed here earlier is back. Cancel discards it.</p>}
        <KeptInputsContext value={inputs}>{children}</KeptInputsContext>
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
