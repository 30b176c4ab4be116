// The columns, and pairs of a date and a time of day, that could be an event's time, with what their values show.
import { isRounded } from '../column.ts';
import type { ReadOptions } from '../options.ts';
import { clockLayout } from '../time/clock.ts';
import { DAY } from '../time/iso.ts';
import { isLikelyUnit, NUMBER } from '../time/number.ts';
import { isDate, TimeReader } from '../time/reader.ts';
import {
  BOOKKEEPING_NAME,
  CLOCK_NAME,
  DURATION_NAME,
  PLANNED_NAME,
  rankOf,
  sideOf,
  SUBJECT_NAME,
  timeNames,
  type Side,
} from './names.ts';
import { best, shareOf, successions, unitOf, type Sampled } from './sample.ts';
import { TimeField } from './time-field.ts';

/** The first rows of a table, once its case is known. */
export interface Evidence {
  rows: string[][];
  cases: string[];
  activities: string[];
  options: ReadOptions;
}

/** How much a name says for a column being the event's time. */
export const NAMED = { decoy: -1, not: 0, someTime: 1, theTime: 2, startAndEnd: 3, standard: 9 };

export interface TimeSource {
  columns: Sampled[];
  /** For each sampled row, in microseconds; NaN where it has none. */
  times: number[];
  side: Side;
  named: number;
  planned: boolean;
  /** Whether it has times of day. */
  fine: boolean;
  /** Whether the rows of each case stand in its order, or in the reverse. */
  ordersFile: boolean;
  /** Whether it differs within some case. */
  varies: boolean;
  /** Whether most rows have it. */
  filled: boolean;
}

export function timeSource(columns: Sampled[], { rows, cases, options }: Evidence): TimeSource {
  const reader = new TimeReader(options);
  const indexes = columns.map(({ index }) => index);
  const field = new TimeField(indexes, rows, reader);
  const moments = rows.map((row) => (field.read(row), { ...field.moment }));
  const midnights = reader.likelyMidnights();
  const times = moments.map(({ micros, day }) => micros + midnights[day]);
  const timed = [...times.keys()].filter((row) => !Number.isNaN(times[row]));
  const steps = successions(cases, timed).map(([a, b]) =>
    moments[a].wholeDay !== moments[b].wholeDay && Math.abs(times[b] - times[a]) < DAY ? 0 : times[b] - times[a],
  );
  const against = Math.min(...[1, -1].map((sign) => steps.filter((step) => Math.sign(step) === sign).length));
  const says = (pattern: RegExp): boolean => columns.some(({ words }) => pattern.test(words));
  const rank = Math.max(...columns.map(({ plain }) => [NAMED.standard, 2, 1, 1][rankOf(timeNames, plain)] ?? 0));
  const side = columns.map(({ words }) => sideOf(words)).findLast(Boolean) ?? '';
  const differ = ([a, b]: [number, number]): boolean => columns.some(({ cells }) => cells[a] !== cells[b]);
  return {
    columns,
    times,
    side,
    named: says(PLANNED_NAME) || says(BOOKKEEPING_NAME) ? NAMED.decoy : Math.max(rank, Number(side !== '')),
    planned: says(PLANNED_NAME),
    fine: columns.length > 1 || (columns[0].shape !== 'day' && timed.some((row) => !moments[row].wholeDay)),
    ordersFile: against <= steps.length / 50,
    varies: successions(cases).some(differ),
    filled: shareOf(columns[0].cells, Boolean) > 0.5 && (timed.length === 0 || timed.length * 2 > rows.length),
  };
}

/** A column that is plainly named as the time counts even if unreadable, so that it is never passed over in silence. */
function mayBeTime(column: Sampled, options: ReadOptions, dayIsMissing: boolean): boolean {
  const { plain, words, shape, values } = column;
  if (shape === 'moment' || shape === 'day') return true;
  const rank = rankOf(timeNames, plain);
  if (rank === 0 || rank === 1 || /timestamp$|^(start|end|complet(e|ion))(time|date)$/.test(plain)) return true;
  if (/^(start|end)$/.test(plain) && (shape === 'empty' || values.some(isDate))) return true;
  if (DURATION_NAME.test(words)) return false;
  const named = rank >= 0 || /start|begin/.test(plain);
  if (shape === 'number') {
    const unit = unitOf(column);
    if (named || unit === 'steps') return unit !== 'steps';
    if (unit === 'digits') return values.every((value) => /^(19|20)\d{6,}$/.test(value));
    return (
      (unit !== 'serial' || dayIsMissing) &&
      !SUBJECT_NAME.test(plain) &&
      isLikelyUnit(
        values.filter((v) => NUMBER.test(v)),
        unit,
      )
    );
  }
  return named && shape === 'other' && (options.timeFormat !== undefined || values.some(isRounded));
}

function mayBeClock({ words, plain, shape, cells, values }: Sampled): boolean {
  if (DURATION_NAME.test(words) || (shape !== 'clock' && shape !== 'number' && shape !== 'moment')) return false;
  const layout = clockLayout(cells);
  if (!layout || layout === 'text') return layout === 'text';
  const named = CLOCK_NAME.test(words) || sideOf(words) !== '';
  if (layout === 'fraction') return named;
  const padded = values.some((value) => /^0\d{3}/.test(value));
  const byDay = shareOf(values, (value) => +value >= (layout === 'hhmm' ? 500 : 50_000)) > 0.5;
  const plainly = /^.{0,3}(time|zeit|zet)$/.test(plain) && values.some((value) => value.length > 3);
  return named ? padded || byDay || plainly : layout === 'hhmmss' && byDay && (padded || values.length >= 12);
}

/** Of several dates, a clock goes with those that are named like it. */
function daysOf(clock: Sampled, days: Sampled[]): Sampled[] {
  const stem = ({ plain }: Sampled): string =>
    plain.replace(/date|datum|dat|fecha|day|time|uhrzeit|zeit|zet|hora/g, '');
  return best(days, (day) => {
    const [side, own] = [sideOf(day.words), sideOf(clock.words)];
    if (stem(day) === stem(clock)) return 0;
    if (side && own && side !== own) return -1;
    return Number(side !== own) + 2 * Number(PLANNED_NAME.test(day.words) !== PLANNED_NAME.test(clock.words)) + 1;
  });
}

/** Such a column may as well hold the numbers of documents. */
export const isBareNumber = ({ columns, named, side }: TimeSource): boolean =>
  columns.length === 1 && columns[0].shape === 'number' && named === NAMED.not && !side;

export interface TimeSources {
  sources: TimeSource[];
  /** Dates whose neighbour may be a duration as well as a time of day, each with both readings. */
  unsure: [alone: TimeSource, joined: TimeSource][];
}

export function timeSources(columns: Sampled[], evidence: Evidence): TimeSources {
  const usable = columns.filter(({ name }) => !name.startsWith('case:'));
  const plain = usable.filter((column) => mayBeTime(column, evidence.options, false));
  // A spreadsheet's date looks like any number, unless times of day stand beside it with no other date.
  const dayIsMissing = usable.some(({ shape }) => shape === 'clock') && plain.every(({ shape }) => shape === 'clock');
  const singles = (dayIsMissing ? usable.filter((column) => mayBeTime(column, evidence.options, true)) : plain)
    .map((column) => timeSource([column], evidence))
    .filter((source) => source.varies || !source.fine || !isBareNumber(source))
    .filter(({ columns, ordersFile }) => ordersFile || plain.includes(columns[0]));
  const isDay = ({ fine, times }: TimeSource): boolean => !fine && times.some((time) => time > 400 * DAY);
  const clocks = usable.filter(mayBeClock);
  // Six digits can spell a date and a time of day alike.
  const days = singles.filter(isDay).filter(({ columns: [day] }) => !clocks.includes(day) || /dat/.test(day.plain));
  const dayColumns = days.map(({ columns }) => columns[0]);
  const unsure: TimeSources['unsure'] = [];
  const joined = clocks
    .filter((clock) => !dayColumns.includes(clock))
    .flatMap((clock) =>
      daysOf(clock, dayColumns).map((day) => {
        const [alone, both] = [days[dayColumns.indexOf(day)], timeSource([day, clock], evidence)];
        const timed = [...both.times.keys()].filter((row) => !Number.isNaN(both.times[row]));
        const short = shareOf(timed, (row) => both.times[row] - alone.times[row] < DAY / 8) > 0.75;
        const unsettles = alone.ordersFile && !both.ordersFile;
        const plainly = rankOf(timeNames, clock.plain) === 1 || sideOf(clock.words) !== '';
        const unnamed = !CLOCK_NAME.test(clock.words) && clock.shape === 'number';
        if (plainly ? short && unsettles : short || unsettles || unnamed) unsure.push([alone, both]);
        return both;
      }),
    );
  const isJoined = ({ columns: [column] }: TimeSource): boolean => joined.some((both) => both.columns.includes(column));
  return { sources: [...joined, ...singles.filter((single) => !isJoined(single))], unsure };
}
