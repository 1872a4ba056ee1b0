import type { Drill } from '../api/types';
import type { Look } from '../ui/Badge';
import { count, whole } from '../ui/format';

type Counts = Pick<Drill, 'calls' | 'failed' | 'fallbacks'>;

/** Answers "did the fallback work?". */
export function verdictOn({ calls, failed, fallbacks }: Counts): Look & { detail: string } {
  if (calls === 0) {
    return { word: 'No call hit', tone: 'neutral', detail: 'Instances report every few seconds.' };
  }
  const hit = `It hit ${count(calls, 'call')}`;
  if (failed === 0) {
    return { word: 'Not needed', tone: 'neutral', detail: `${hit}, and none failed because of it.` };
  }
  const served = `${hit}, and ${whole(failed)} failed. A fallback served`;
  if (fallbacks >= failed) {
    return { word: 'Yes', tone: 'good', detail: `${served} all of those.` };
  }
  const unseen =
    'The others reached the calling code. Fusebox cannot see a catch block, or another library’s fallback.';
  return fallbacks > 0
    ? { word: 'Not always', tone: 'warning', detail: `${served} ${whole(fallbacks)} of those. ${unseen}` }
    : { word: 'None ran', tone: 'bad', detail: `${served} none. ${unseen.replace('The others', 'They')}` };
}
