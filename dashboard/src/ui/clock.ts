import { useSyncExternalStore } from 'react';

const changes = new EventTarget();
const KEY = 'fusebox-utc';

/** Undefined if the browser blocks it. */
function findStorage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

const storage = findStorage();
let utc = storage?.getItem(KEY) === 'true';

export function setUtc(wanted: boolean): void {
  utc = wanted;
  storage?.setItem(KEY, String(wanted));
  changes.dispatchEvent(new Event('change'));
}

function subscribe(onChange: () => void) {
  changes.addEventListener('change', onChange);
  return () => changes.removeEventListener('change', onChange);
}

/** Whether times are shown in UTC. What calls {@link clockTime} must call this too, to be drawn again. */
export function useUtc(): boolean {
  return useSyncExternalStore(subscribe, () => utc);
}

function formats(timeZone?: string) {
  const make = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(undefined, { ...options, hourCycle: 'h23', timeZone });
  return {
    day: make({ dateStyle: 'medium' }),
    time: make({ timeStyle: 'medium' }),
    both: make({ dateStyle: 'medium', timeStyle: 'medium' }),
  };
}

const LOCAL = formats();
const UNIVERSAL = formats('UTC');

/** With the date, unless it is today. */
export function clockTime(instant: string): string {
  const date = new Date(instant);
  const { day, time, both } = utc ? UNIVERSAL : LOCAL;
  return (day.format(date) === day.format() ? time : both).format(date) + (utc ? ' UTC' : '');
}
