import { Button } from '../ui/Button';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Table } from '../ui/Table';
import { EventRow } from './EventRow';
import { useEvents } from './useEvents';

const COLUMNS = ['Time', 'Event', 'Endpoint', 'Caller', 'What happened'];

export function TimelinePage() {
  const query = useEvents();
  return (
    <>
      <PageHeader title="Timeline" summary="Transitions, policy edits and overrides, newest first." />
      <Loaded query={query}>
        {(events) => (
          <Table label="Timeline" columns={COLUMNS} empty="Nothing has happened yet.">
            {events.map((event) => (
              <EventRow key={event.id} event={event} />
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
