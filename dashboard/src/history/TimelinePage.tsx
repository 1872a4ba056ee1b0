import { type ChangeEvent, type ComponentProps, useState } from 'react';
import { basePath } from '../api/basePath';
import type { EventKind } from '../api/types';
import { Button } from '../ui/Button';
import { useUtc } from '../ui/clock';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { type Column, Table } from '../ui/Table';
import { FilterChip, Picker, SearchBox } from '../ui/toolbar';
import { pathWith, useParameters } from '../ui/useParameters';
import { EventRow } from './EventRow';
import { fold } from './folding';
import { useEvents } from './useEvents';

const COLUMNS: Column[] = [
  'Time',
  'Event',
  'Endpoint',
  'Caller',
  'What happened',
  { heading: 'Actions', kind: 'actions' },
];
const KINDS = [
  { value: '', label: 'Everything' },
  { value: 'changes', label: 'Changes' },
  { value: 'edits', label: 'Policy edits' },
  { value: 'trips', label: 'Trips' },
  { value: 'transitions', label: 'All transitions' },
];

interface TimeProps extends ComponentProps<typeof FilterChip> {
  /** The input has whole minutes, and an end takes in all of its own. */
  isEnd?: boolean;
}

/** The input has no zone, and the address has an instant. The router lags, so while it has the focus it shows its own text. */
function TimeBox({ label, value, onChange, isEnd }: TimeProps) {
  const utc = useUtc();
  const [typed, setTyped] = useState<string>();
  const date = new Date(value ?? NaN);
  const shifted = new Date(date.getTime() - (utc ? 0 : date.getTimezoneOffset() * 60_000)).toJSON() as string | null;

  function change({ target }: ChangeEvent<HTMLInputElement>) {
    setTyped(target.value);
    if (target.validity.valid) {
      onChange(target.value && new Date(target.value + (isEnd ? ':59.999' : '') + (utc ? 'Z' : '')).toISOString());
    }
  }

  return (
    <label className="row muted">
      {label}
      <input
        type="datetime-local"
        className="picker"
        min="1971-01-01T00:00"
        max="9998-01-01T00:00"
        value={typed ?? shifted?.slice(0, 16) ?? ''}
        onChange={change}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

export function TimelinePage() {
  const [given, set] = useParameters('search', 'kind', 'service', 'endpoint', 'since', 'until');
  const bind = (name: keyof typeof given) => ({
    value: given[name],
    onChange: (value: string) => set({ [name]: value }),
  });
  const filtered = Object.values(given).some(Boolean);
  const query = useEvents({ ...given, kind: given.kind as EventKind | undefined, covering: true });

  return (
    <>
      <PageHeader title="Timeline" summary="Transitions, policy edits and overrides, newest first.">
        <a
          className="button"
          href={pathWith(`${basePath}/api/v1/events/export`, { ...given, covering: 'true' })}
          download
        >
          Export CSV
        </a>
      </PageHeader>
      <div className="toolbar">
        <SearchBox label="Search names, authors and reasons" {...bind('search')} />
        <Picker label="Kind" choices={KINDS} {...bind('kind')} />
        <TimeBox label="From" {...bind('since')} />
        <TimeBox label="To" isEnd {...bind('until')} />
        <FilterChip label="Service" {...bind('service')} />
        <FilterChip label="Endpoint" {...bind('endpoint')} />
        {filtered && (
          <Button kind="small" onClick={() => set(Object.fromEntries(Object.keys(given).map((name) => [name, ''])))}>
            Clear filters
          </Button>
        )}
      </div>
      <Loaded query={query}>
        {(events) => (
          <Table
            label="Timeline"
            columns={COLUMNS}
            empty={filtered ? 'No event matches the filters.' : 'Nothing has happened yet.'}
          >
            {fold(events).map((row) => (
              <EventRow key={row.event.id} {...row} />
            ))}
          </Table>
        )}
      </Loaded>
      {query.hasNextPage && (
        <div className="row">
          <Button disabled={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
            Load more
          </Button>
        </div>
      )}
    </>
  );
}
