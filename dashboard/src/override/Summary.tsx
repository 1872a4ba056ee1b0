import type { Override } from '../api/types';
import { Expiry } from './Expiry';
import { describeOrder } from './wording';

/** The override that a dialog is about to change. */
export function Summary({ override }: { override: Override }) {
  return (
    <>
      The {describeOrder(override)} lasts <Expiry override={override} />. Set by {override.author}: “{override.reason}”
    </>
  );
}
