import { type SubmitEvent, useState } from 'react';
import type { ImportFile, ImportRequest } from '../api/types';
import { useNames } from '../circuit/useMatch';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { useKeptFields } from '../ui/useFields';
import { usePasted } from './usePasted';

const LARGEST_BYTES = 8 << 20;

const FORMATS = [
  { value: 'yaml', label: 'YAML' },
  { value: 'properties', label: 'Properties' },
  { value: 'json', label: 'JSON' },
];

const REACHES = [
  { value: 'one', label: 'One service' },
  { value: 'all', label: 'Every service' },
];

/** Unlike `file.text()`, a reader honours a UTF-16 byte-order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file);
  });
}

interface Props {
  busy: boolean;
  error: Error | null;
  onEdit: () => void;
  onSubmit: (request: ImportRequest) => void;
}

export function ImportForm({ busy, error, onEdit, onSubmit }: Props) {
  const [values, bind] = useKeptFields(
    'import',
    { format: 'yaml', reach: 'one', service: '', profiles: '' },
    error,
    onEdit,
  );
  const [text, setText] = usePasted();
  const [chosen, setChosen] = useState<File[]>([]);
  const [problem, setProblem] = useState<Error | null>(null);
  const services = useNames('services', values.service);

  async function files(): Promise<ImportFile[]> {
    if (chosen.reduce((bytes, file) => bytes + file.size, text.length) > LARGEST_BYTES) {
      throw new Error('The files are larger than the limit of 8 MB.');
    }
    const uploaded = await Promise.all(chosen.map(async (file) => ({ name: file.name, text: await textOf(file) })));
    return text.trim() ? [...uploaded, { name: `pasted.${values.format}`, text }] : uploaded;
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setProblem(null);
    const profiles = values.profiles.match(/[^\s,]+/g) ?? undefined;
    const service = values.reach === 'one' ? values.service.trim() : undefined;
    files().then((read) => onSubmit({ files: read, service, profiles }), setProblem);
  }

  return (
    <form className="card padded stack" onSubmit={submit}>
      <label className="field">
        Files
        <input
          type="file"
          multiple
          accept=".yml,.yaml,.properties,.json"
          onChange={({ target }) => {
            onEdit();
            setChosen(Array.from(target.files ?? []));
          }}
        />
      </label>
      <div className="pasted">
        <TextField
          label="Or paste the settings"
          multiline
          name="text"
          value={text}
          onChange={(typed) => {
            onEdit();
            setText(typed);
          }}
        />
      </div>
      <div className="import-options">
        <SelectField label="Format of the pasted text" choices={FORMATS} {...bind('format')} />
        <TextField label="Spring profiles" placeholder="Those that the files make active" {...bind('profiles')} />
        <SelectField label="The policies are for" choices={REACHES} {...bind('reach')} />
        {values.reach === 'one' && <TextField label="Service" required suggestions={services} {...bind('service')} />}
      </div>
      <Failure error={problem ?? error} shownBeside={['service', 'profiles']} />
      <div className="row">
        <Button type="submit" disabled={busy || (chosen.length === 0 && !text.trim())}>
          Preview
        </Button>
      </div>
    </form>
  );
}
