import { type ChangeEvent, type Ref, useId, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import { reveal } from '../ui/reveal';

export interface YamlHandle {
  showComplaint: () => void;
}

interface Props {
  ref: Ref<YamlHandle>;
  text: string;
  complaint: string | undefined;
  onChange: (text: string) => void;
}

export function YamlEditor({ ref, text, complaint, onChange }: Props) {
  const complaintId = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => ({
    showComplaint() {
      input.current?.focus();
      reveal(document.getElementById(complaintId));
    },
  }));

  // The keystroke that mends the text also brings in what was changed elsewhere meanwhile, which moves the caret.
  const typed = useRef<{ text: string; caret: number }>(null);
  useLayoutEffect(() => {
    if (typed.current && typed.current.text !== text) {
      input.current?.setSelectionRange(typed.current.caret, typed.current.caret);
    }
    typed.current = null;
  }, [text]);

  function change({ target }: ChangeEvent<HTMLTextAreaElement>) {
    typed.current = { text: target.value, caret: target.selectionStart };
    onChange(target.value);
  }

  return (
    <div className="stack tight">
      <textarea
        ref={input}
        className="yaml"
        aria-label="Policy as YAML"
        aria-invalid={complaint !== undefined}
        aria-describedby={complaintId}
        spellCheck={false}
        autoCapitalize="off"
        rows={Math.max(16, text.split('\n').length + 1)}
        value={text}
        onChange={change}
      />
      <p id={complaintId} role="status" className="complaint preformatted">
        {complaint}
      </p>
    </div>
  );
}
