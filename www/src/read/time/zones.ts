// Moves times without an offset to the zone where they were written, and finds the zone in which a log is shown.
import type { Zone } from '#core';
import { tzOffset } from '@date-fns/tz/tzOffset';
import { TIME_UNITS } from '../../format.ts';
import { offsetOfClock, UTC } from '../../zone.ts';
import type { Column } from '../column.ts';
import type { TimeColumn } from './column.ts';

const { min: MINUTE, d: DAY } = TIME_UNITS;
const YEAR = 365 * DAY;
/** Changes of the clocks are looked for in these years, so that placeholder dates cost nothing. */
const [EARLIEST, LATEST] = [Date.UTC(1900, 0), Date.UTC(2250, 0)];

/** The minutes of `+01:00`, `UTC-5` or `2`, or NaN. */
export function fixedOffset(name: string): number {
  const [, sign, hours, minutes = 0] = /^(?:UTC|GMT)? ?([+-]?)([01]?\d)(?::?([0-5]\d))?$/i.exec(name) ?? [];
  return (sign === '-' ? -1 : 1) * (+hours * 60 + +minutes) + 0;
}

const minutesAhead = (name: string, time: number): number =>
  /^[a-z][\w/+-]*$/i.test(name) && Number.isNaN(fixedOffset(name)) ? tzOffset(name, new Date(time)) : fixedOffset(name);

export const isZone = (name: string): boolean => !Number.isNaN(minutesAhead(name, 0));

/** The zone's rules from a year before the period to a year after it. */
function namedZone(name: string, [first, last]: number[]): Zone {
  const at = (time: number): number => Math.round(minutesAhead(name, time) * MINUTE);
  const from = Math.floor(Math.min(Math.max(first - YEAR, EARLIEST), LATEST) / DAY) * DAY;
  const zone: Zone = { name, offset: at(from), changes: [] };
  for (let [time, offset] = [from, zone.offset]; time < Math.min(last + YEAR, LATEST);) {
    let next = time + 7 * DAY;
    if (at(next) !== offset) {
      while (next - time > MINUTE) {
        const middle = time + Math.floor((next - time) / MINUTE / 2) * MINUTE;
        if (at(middle) === offset) time = middle;
        else next = middle;
      }
      zone.changes.push([next, (offset = at(next))]);
    }
    time = next;
  }
  return zone;
}

/** `where` is a zone's name, or a column of them. Returns the zone of most rows. */
export function moveToZone(columns: TimeColumn[], where: string | Column, cases: Column): Zone {
  const period = [Infinity, -Infinity];
  for (const time of columns.map((column) => column.view()))
    for (let row = 0; row < time.length; row++) {
      if (time[row] / 1000 < period[0]) period[0] = time[row] / 1000;
      if (time[row] / 1000 > period[1]) period[1] = time[row] / 1000;
    }
  const zones = (typeof where === 'string' ? [where] : ['UTC', ...where.values]).map((name) => namedZone(name, period));
  const uses = zones.map(() => 0);
  for (const column of columns) {
    const micros = column.view();
    const forward = !(micros[0] > micros[micros.length - 1]);
    /** For each case, its latest clock in an hour that came twice. */
    const repeated = new Map<number, { clock: number; again: boolean }>();
    for (let step = 0; step < micros.length; step++) {
      const row = forward ? step : micros.length - 1 - step;
      const index = typeof where === 'string' ? 0 : where.codes.get(row);
      uses[index]++;
      if (column.offsetCodes.get(row) !== 0 || Number.isNaN(micros[row])) continue;
      const clock = micros[row] / 1000;
      let offset = offsetOfClock(zones[index], clock);
      const second = offsetOfClock(zones[index], clock, true);
      if (second !== offset) {
        // A case whose clock runs back within that hour has passed the change.
        const last = repeated.get(cases.codes.get(row));
        const begun = column !== columns[0] && micros[row] - offset * 1000 < columns[0].view()[row];
        const again = begun || (!!last && Math.abs(last.clock - clock) < DAY && (last.again || clock < last.clock));
        repeated.set(cases.codes.get(row), { clock, again });
        if (again) offset = second;
      }
      micros[row] -= offset * 1000;
    }
  }
  return zones[uses.indexOf(Math.max(...uses))];
}

/** The times in one day that have one offset. */
interface Stretch {
  offset: number;
  first: number;
  last: number;
}

function stretchesOf(columns: TimeColumn[]): Stretch[] {
  return columns.flatMap((column) => {
    const [micros, codes, { offsets }] = [column.view(), column.offsetCodes.view(), column];
    const stretches: Stretch[] = [];
    // For each day and offset, its place among the stretches, from 1.
    const places = new Uint32Array(Math.ceil((LATEST - EARLIEST) / DAY) * offsets.length);
    for (let row = 0; row < codes.length; row++) {
      const offset = offsets[codes[row]];
      const time = micros[row] / 1000;
      if (offset == null || !(time > EARLIEST && time < LATEST)) continue;
      const key = (((time - EARLIEST) / DAY) | 0) * offsets.length + codes[row];
      const stretch = stretches[(places[key] ||= stretches.push({ offset, first: time, last: time })) - 1];
      if (time < stretch.first) stretch.first = time;
      if (time > stretch.last) stretch.last = time;
    }
    return stretches;
  });
}

const spelt = (minutes: number): string =>
  `${minutes < 0 ? '-' : '+'}${new Date(Math.abs(minutes) * MINUTE).toISOString().slice(11, 16)}`;

const fixedZone = (minutes: number): Zone =>
  minutes ? { name: `UTC${spelt(minutes)}`, offset: minutes * MINUTE, changes: [] } : UTC;

function commonestOffset(columns: TimeColumn[]): number {
  const uses = new Map<number, number>();
  for (const { offsets, offsetCodes } of columns) {
    const counts = new Uint32Array(offsets.length);
    offsetCodes.view().forEach((code) => counts[code]++);
    offsets.forEach((offset, code) => offset != null && uses.set(offset, (uses.get(offset) ?? 0) + counts[code]));
  }
  return [...uses].sort((a, b) => b[1] - a[1])[0][0];
}

/** One place has no more, placeholder dates included. */
const MOST_OFFSETS = 6;

/** The zone that the log's own offsets trace out. If they are of several places, it is the commonest offset. */
export function ownZone(columns: TimeColumn[]): Zone {
  const offsets = [...new Set(columns.flatMap((column) => column.offsets))].filter((offset) => offset != null);
  if (offsets.length < 2) return fixedZone(offsets[0]);
  if (offsets.length > MOST_OFFSETS) return fixedZone(commonestOffset(columns));
  const stretches = stretchesOf(columns).sort((a, b) => a.first - b.first);
  const changes: Zone['changes'] = [];
  let [reached, onePlace] = [-Infinity, true];
  stretches.forEach(({ offset, first, last }, index) => {
    if (index > 0 && offset !== stretches[index - 1].offset) {
      // Clocks change by an hour, and not three times in a month or two.
      const hasty = first - (changes.at(-3)?.[0] ?? -Infinity) < 60 * DAY;
      onePlace &&= first > reached && Math.abs(offset - stretches[index - 1].offset) <= 60 && !hasty;
      changes.push([Math.ceil((reached + first) / 2), offset * MINUTE]);
    }
    reached = Math.max(reached, last);
  });
  if (!onePlace || changes.length === 0) return fixedZone(commonestOffset(columns));
  const names = [...new Set(stretches.map(({ offset }) => offset))].sort((a, b) => a - b).map(spelt);
  return { name: `UTC${names.join('/')}`, offset: stretches[0].offset * MINUTE, changes };
}
