/** Stands for a figure that is not known. */
export const NO_FIGURE = '–';

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Never rounds some to none, or most to all. */
export function percent(value: number): string {
  if (value > 0 && value < 0.1) {
    return '<0.1%';
  }
  return value > 99.9 && value < 100 ? '>99.9%' : `${Number(value.toFixed(1))}%`;
}

export function latency(millis: number): string {
  if (millis >= 1000) {
    return `${(millis / 1000).toFixed(1)} s`;
  }
  return `${millis.toFixed(millis < 10 ? 1 : 0)} ms`;
}

/** As in "8 s ago" or "in 29 min". */
export function relative(millisFromNow: number): string {
  const seconds = Math.round(Math.abs(millisFromNow) / 1000);
  if (seconds === 0) {
    return 'now';
  }
  return millisFromNow < 0 ? `${span(seconds)} ago` : `in ${span(seconds)}`;
}

function span(seconds: number): string {
  if (seconds < 90) {
    return `${seconds} s`;
  }
  if (seconds < 90 * 60) {
    return `${Math.round(seconds / 60)} min`;
  }
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'medium',
  hourCycle: 'h23',
});

/** Local time, with the date unless it is today. */
export function clockTime(instant: string): string {
  const date = new Date(instant);
  return (date.toDateString() === new Date().toDateString() ? TIME : DATE_AND_TIME).format(date);
}
