import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { OverridesTable } from './OverridesTable';
import { useOverrides } from './useOverrides';

export function OverridesPage() {
  const query = useOverrides();
  return (
    <>
      <PageHeader title="Overrides" summary="Temporary orders that beat every policy. New instances inherit them." />
      <Loaded query={query}>{(overrides) => <OverridesTable overrides={overrides} />}</Loaded>
    </>
  );
}
