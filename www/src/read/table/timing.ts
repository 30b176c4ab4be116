// Which times a table's events have. Each way to read them is a timing: one time, or a start and an end. Those that the
// values rule out, or that repeat another, are dropped. Of the rest, one is taken if two signs speak for it and none
// against it; otherwise the user is asked.
import { formatDuration } from '../../format.ts';
import type { Answer } from '../error.ts';
import { DAY } from '../time/iso.ts';
import { shareOf, successions } from './sample.ts';
import { NAMED, type Evidence, type TimeSource, type TimeSources } from './time-sources.ts';

export interface Timing {
  start?: TimeSource;
  end: TimeSource;
}

const namesOf = (source?: TimeSource): string[] => source?.columns.map(({ name }) => name) ?? [];

export const columnsOf = ({ start, end }: Timing) => ({ time: namesOf(end), start: namesOf(start) });

const rowsOfBoth = (a: TimeSource, b: TimeSource): number[] =>
  [...a.times.keys()].filter((row) => !Number.isNaN(a.times[row] + b.times[row]));

/** Whether `copy` says nothing that `source` does not: the same times, their dates, or the same in another zone. */
function repeats(copy: TimeSource, source: TimeSource): boolean {
  if (copy.side && source.side && copy.side !== source.side) return false;
  const rows = rowsOfBoth(copy, source);
  if (rows.length === 0 || copy.times.filter((time) => !Number.isNaN(time)).length > rows.length) return false;
  const gaps = rows.map((row) => source.times[row] - copy.times[row]);
  if (!copy.fine && source.fine) return gaps.every((gap) => gap >= 0 && gap < DAY);
  const zonal = [copy, source].some(({ columns }) => columns.some(({ words }) => /\b(utc|gmt|local)\b/.test(words)));
  return gaps.every((gap) => gap === 0 || (zonal && gap % (DAY / 96) === 0 && Math.abs(gap) < DAY));
}

/** The sources that are left once case attributes and copies are set aside. */
function distinct(all: TimeSource[]): TimeSource[] {
  const someVary = all.some(({ varies, planned }) => varies && !planned);
  const isPartner = (source: TimeSource): boolean =>
    all.some((other) => other.varies && other.side && source.side && other.side !== source.side) &&
    (source.times.every(Number.isNaN) || !source.fine);
  const sources = all.filter(
    (source) => source.varies || !someVary || isPartner(source) || (source.named >= NAMED.theTime && !source.fine),
  );
  const merit = ({ fine, side, named }: TimeSource): number => 100 * +fine + 10 * +(side !== '' && named >= 0) + named;
  const kept: TimeSource[] = [];
  for (const source of sources.toSorted((a, b) => merit(b) - merit(a))) {
    const original = kept.find((other) => repeats(source, other));
    if (original) original.named = Math.max(original.named, source.named);
    else kept.push(source);
  }
  return sources.filter((source) => kept.includes(source));
}

function durationsOf(start: TimeSource, end: TimeSource): number[] {
  const sharesDay = start.columns.length > 1 && start.columns[0] === end.columns[0];
  return start.times
    .map((time, row) => end.times[row] - time)
    .map((duration) => (sharesDay && duration < -DAY / 2 ? duration + DAY : duration));
}

/** Whether two times are an event's start and end: surely, likely enough to ask, possibly, or not. */
function pairing(start: TimeSource, end: TimeSource, { cases }: Evidence): 'sure' | 'likely' | 'possible' | undefined {
  if (start === end || start.side === 'end' || end.side === 'start') return undefined;
  const decoys = [start, end].filter(({ named }) => named === NAMED.decoy).length;
  if (start.side && end.side && decoys !== 1) return 'sure';
  const [rows, durations] = [rowsOfBoth(start, end), durationsOf(start, end)];
  const ordered = shareOf(rows, (row) => durations[row] >= 0);
  if (rows.length === 0 && start.named >= NAMED.theTime && end.side && decoys === 0) return 'sure';
  if (!(ordered >= 0.9) || start.fine !== end.fine) return undefined;
  if (decoys > 0) return 'possible';
  // Work on a case mostly ends before the next step begins.
  const byStart = rows.sort((a, b) => start.times[a] - start.times[b]);
  const apart = shareOf(successions(cases, byStart), ([a, b]) => start.times[a] + durations[a] <= start.times[b]);
  if (start.side || end.side) return !(apart < 0.5) || end.named === NAMED.standard ? 'sure' : 'likely';
  if (!(apart >= 0.5) || !end.fine) return 'possible';
  const unnamed = Math.max(start.named, end.named) < NAMED.theTime;
  const varied = new Set(rows.map((row) => durations[row])).size > 1;
  return unnamed && varied && ordered >= 0.98 && apart >= 0.8 ? 'sure' : 'likely';
}

function signsOf({ start, end }: Timing): number[] {
  const both = start ? [start, end] : [end];
  const some = (sign: 'fine' | 'ordersFile' | 'varies' | 'filled'): number => +both.some((source) => source[sign]);
  const sided = start?.side && end.side && end.named !== NAMED.decoy;
  const named = Math.max(...both.map((source) => source.named), sided ? NAMED.startAndEnd : NAMED.decoy);
  return [named, some('fine'), some('ordersFile'), some('varies'), some('filled')];
}

function beats(a: Timing, b: Timing): boolean {
  const others = signsOf(b);
  const leads = signsOf(a).map((sign, index) => sign - others[index]);
  // That a deadline has a time of day says nothing for it.
  if (b.end.planned) leads[1] = Math.max(leads[1], 0);
  // A standard key is a declaration, not a hint.
  if (leads[0] > NAMED.startAndEnd - NAMED.decoy) return true;
  return leads.every((lead) => lead >= 0) && leads.reduce((sum, lead) => sum + lead) >= 2;
}

function pairsOf(starts: TimeSource[], ends: TimeSource[], evidence: Evidence) {
  return starts.flatMap((start) => ends.map((end) => ({ start, end, how: pairing(start, end, evidence) })));
}

/** The one timing to take, or else those to choose from, the likeliest first. */
export function timings({ sources: all, unsure }: TimeSources, evidence: Evidence): Timing[] {
  // Each pair is tried, so a table of very many dates has only its best-named ones compared.
  const sources = distinct(all.toSorted((a, b) => b.named - a.named).slice(0, 30));
  const pairs = pairsOf(sources, sources, evidence);
  const sure = pairs.filter(({ how }) => how === 'sure');
  const singles = sources.filter((source) => !sure.some(({ start, end }) => source === start || source === end));
  const plausible: Timing[] = [...sure, ...singles.map((end) => ({ end }))];
  const winner = plausible.find((a) => plausible.every((b) => a === b || beats(a, b)));
  const unbeaten = plausible.filter((a) => !plausible.some((b) => beats(b, a)));
  const involves = (pair: Timing): boolean =>
    unbeaten.some(({ start, end }) => !start && (end === pair.start || end === pair.end));
  const further = pairs.filter(({ how }) => how === 'likely' || (how === 'possible' && !winner)).filter(involves);
  const alone = unsure.filter(([, joined]) => unbeaten.some(({ end }) => end === joined)).map(([end]) => ({ end }));
  if (winner && (winner.end.named === NAMED.standard || further.length + alone.length === 0)) return [winner];
  return [...alone, ...unbeaten, ...further, ...plausible.filter((timing) => !unbeaten.includes(timing))];
}

/** The timings that end at a column which the user chose. One who names "the time" has named the one to order by. */
export function timingsEndingAt(end: TimeSource, { sources }: TimeSources, evidence: Evidence): Timing[] {
  const starts = end.side || end.named < NAMED.theTime ? distinct([...sources, end]) : [];
  const sure = pairsOf(starts, [end], evidence).filter(({ how }) => how === 'sure');
  return sure.length > 0 ? sure : [{ end }];
}

/** Each timing as an answer, with what it makes of the first case on which they differ. */
export function answersFor(choices: Timing[], { cases, activities }: Evidence): Answer[] {
  const show = ({ start, end }: Timing, name: string): string => {
    const begins = (row: number): number => start?.times[row] || end.times[row];
    const lasts = start && durationsOf(start, end);
    const rows = [...cases.keys()].filter((row) => cases[row] === name && !Number.isNaN(begins(row)));
    if (rows.length === 0) return `case ${name} has no times`;
    rows.sort((a, b) => begins(a) - begins(b));
    const span = Math.max(...rows.map((row) => begins(row) + (lasts?.[row] || 0))) - begins(rows[0]);
    const steps = rows.slice(0, 6).map((row) => activities[row]);
    return `case ${name} is ${steps.join(' → ')}${rows.length > 6 ? ' …' : ''} and takes ${formatDuration(span / 1000)}`;
  };
  const shown = choices.slice(0, 8);
  const variety = (name: string): number => new Set(shown.map((timing) => show(timing, name))).size;
  const telling = [...new Set(cases)].slice(0, 30).reduce((a, b) => (variety(b) > variety(a) ? b : a));
  return shown.map((timing) => {
    const { time, start } = columnsOf(timing);
    const label = `${start.length > 0 ? `From ${start.join(' + ')} to ` : ''}${time.join(' + ')}`;
    return { label, example: show(timing, telling), options: { time, start } };
  });
}
