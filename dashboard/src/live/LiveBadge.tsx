import { Badge, type Look } from '../ui/Badge';
import { useStale } from './outage';

/** A state that is only true as long as the page is live. */
export function LiveBadge({ word, tone }: Look) {
  return useStale() ? <Badge word={`Was ${word.toLowerCase()}`} tone="neutral" /> : <Badge word={word} tone={tone} />;
}
