// Exact durations and working calendars in words.
import type { Calendar } from '#core';
import { counted, TIME_UNITS } from '../format.ts';

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** In the largest unit that needs no rounding, since a bound is exact. */
export function inWholeUnits(duration: number, isWorking = false): [amount: number, unit: string] {
  const whole = Object.entries(TIME_UNITS).findLast(
    ([name, unit]) => duration >= unit && duration % unit === 0 && !(isWorking && name === 'd'),
  );
  return whole ? [duration / whole[1], whole[0]] : [duration / TIME_UNITS.s, 's'];
}

export const exactDuration = (duration: number, isWorking = false): string =>
  inWholeUnits(duration, isWorking).join(' ');

/** "Mon–Fri 09:00–17:00, 2 holidays". */
export function calendarText({ days, hours, holidays = [] }: Calendar): string {
  const names = WEEKDAYS.filter((_, index) => days.includes(index + 1));
  const isRun = names.length > 2 && Math.max(...days) - Math.min(...days) + 1 === names.length;
  const free = holidays.length > 0 ? `, ${counted(holidays.length, 'holiday')}` : '';
  return `${isRun ? `${names[0]}–${names.at(-1)}` : names.join(', ')} ${hours.join('–')}${free}`;
}

export const clockText = (calendar?: Calendar | null): string =>
  calendar ? `Working time: ${calendarText(calendar)}` : 'Time around the clock';

/** What to add to the name of a figure that is a duration. */
export const inWorkingTime = (isWorking: boolean): string => (isWorking ? ' in working time' : '');
