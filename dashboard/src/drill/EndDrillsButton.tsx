import { useMayOperate } from '../access/useSession';
import { useOverrides } from '../override/useOverrides';
import { isDrill } from '../override/wording';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { useEndDrills } from './useDrills';

/** It asks nothing first: ending a drill does no harm, and whoever presses it may be in a real incident. */
export function EndDrillsButton() {
  const mayOperate = useMayOperate();
  const anyDrill = (useOverrides().data ?? []).some(({ action }) => isDrill(action));
  const ending = useEndDrills();
  return (
    mayOperate &&
    anyDrill && (
      <>
        <Button kind="small" disabled={ending.isPending} onClick={() => ending.mutate(undefined)}>
          End all drills
        </Button>
        <Failure error={ending.error} />
      </>
    )
  );
}
