import { Field } from '@base-ui/react/field';
import { type ComponentProps, type ReactNode, useEffect, useId, useRef } from 'react';
import { useKeptInput } from './keptInputs';
import { reveal } from './reveal';

interface FrameProps {
  label: string;
  name: string;
  help?: ReactNode;
  /** Why the server refused the value. */
  complaint?: string;
}

interface ValueProps extends FrameProps {
  value: string;
  onChange: (value: string) => void;
}

/** Ties a control to its label, help and complaint, and takes the user to it when a complaint comes. */
function Frame({ label, name, help, complaint, children }: FrameProps & { children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (complaint) {
      frame.current?.closest('details')?.setAttribute('open', '');
      frame.current?.querySelector<HTMLElement>('input, select, textarea')?.focus();
      reveal(frame.current);
    }
  }, [complaint]);

  return (
    <Field.Root ref={frame} className="field" name={name} invalid={complaint !== undefined}>
      <Field.Label>{label}</Field.Label>
      {children}
      {complaint && (
        <Field.Error match role="alert" className="complaint">
          {complaint}
        </Field.Error>
      )}
      {help && <Field.Description className="help">{help}</Field.Description>}
    </Field.Root>
  );
}

type InputProps = Pick<
  ComponentProps<'input'>,
  'type' | 'placeholder' | 'required' | 'readOnly' | 'autoFocus' | 'autoComplete' | 'step'
>;

export function TextField(props: ValueProps & InputProps & { multiline?: boolean; suggestions?: string[] }) {
  const { label, name, help, complaint, onChange, multiline, suggestions, ...input } = props;
  const list = useId();
  useKeptInput(props);
  return (
    <Frame label={label} name={name} help={help} complaint={complaint}>
      <Field.Control
        autoComplete="off"
        spellCheck={false}
        render={multiline ? <textarea rows={2} /> : undefined}
        onValueChange={(value) => onChange(value)}
        list={suggestions && list}
        {...input}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </Frame>
  );
}

export interface Choice {
  value: string;
  label: string;
}

export function SelectField({ value, onChange, choices, ...frame }: ValueProps & { choices: Choice[] }) {
  useKeptInput({ name: frame.name, value, onChange });
  const options = choices.map((choice) => (
    <option key={choice.value} value={choice.value}>
      {choice.label}
    </option>
  ));
  return (
    <Frame {...frame}>
      <Field.Control render={<select>{options}</select>} value={value} onValueChange={(chosen) => onChange(chosen)} />
    </Frame>
  );
}
