import { complaintAbout } from '../api/ApiError';
import type { Policy } from '../api/types';
import { type Choice, SelectField, TextField } from '../ui/fields';
import { type Edits, savedText } from './edits';
import type { FieldSpec } from './schema';

/** What each part of the form needs to know of the whole. */
export interface FormState {
  base: Partial<Policy>;
  edits: Edits;
  error: Error | null;
  edit: (path: string, text: string) => void;
}

const FLAG_WORDS: Partial<Record<string, string>> = { true: 'Yes', false: 'No' };

function choicesOf(field: FieldSpec): Choice[] {
  const word = (value: string) => FLAG_WORDS[value] ?? value;
  const values = field.kind === 'flag' ? ['true', 'false'] : field.choices;
  return [
    { value: '', label: field.defaultText ? `Default (${word(field.defaultText)})` : 'Default' },
    ...values.map((value) => ({ value, label: word(value) })),
  ];
}

function placeholderOf({ defaultText, kind }: FieldSpec): string | undefined {
  if (defaultText) {
    return `Default: ${defaultText}`;
  }
  return kind === 'duration' ? 'Not set (500ms, 2s, 5m…)' : undefined;
}

interface Props {
  field: FieldSpec;
  form: FormState;
  readOnly?: boolean;
  suggestions?: string[];
}

export function PolicyField({ field, form, ...input }: Props) {
  const shared = {
    name: field.path,
    label: field.label,
    help: field.help,
    complaint: complaintAbout(field.path, form.error),
    value: form.edits[field.path] ?? savedText(form.base, field),
    onChange: (text: string) => form.edit(field.path, text),
  };
  if (field.kind === 'flag' || field.kind === 'choice') {
    return <SelectField {...shared} choices={choicesOf(field)} />;
  }
  return (
    <TextField
      {...shared}
      placeholder={placeholderOf(field)}
      multiline={field.kind === 'list' || field.path === 'description'}
      required={field.required}
      {...input}
    />
  );
}
