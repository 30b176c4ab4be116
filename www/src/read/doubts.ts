// The questions that only the whole log can raise.
import { counted, formatCount } from '../format.ts';
import { isNothing, isRounded } from './column.ts';
import { choose, quoted, ReadError } from './error.ts';
import { describeRejection, type Rows } from './rows.ts';

/** The share of the rows that may be lost without the user's yes. */
const BEARABLE_LOSS = 0.01;

export function askAboutLoss({ count, rejected, excused, rejections, options }: Rows): void {
  if (options.badRows || rejected - excused <= (count + rejected) * BEARABLE_LOSS) return;
  const first = rejections.find(({ excused }) => !excused) ?? rejections[0];
  const example = `${counted(count, 'row is', 'rows are')} left`;
  throw new ReadError(
    `${formatCount(rejected)} of ${counted(count + rejected, 'row')} cannot be read, first in ${first.file}, ` +
      `${describeRejection(first).replace(/[^?]$/, '$&.')} Go on without ${rejected === 1 ? 'it' : 'them'}?`,
    choose('badRows', [{ label: 'Leave out the unreadable rows', example, options: { badRows: 'skip' } }]),
  );
}

/** An id that stands for no id, or that a spreadsheet has rounded, gathers rows that are not one case. */
export function askAboutIds({ cases, count, options, exported, preview }: Rows): void {
  if (options.oddIds || exported || preview?.kind !== 'table') return;
  const rowsOf = new Map<number, number>();
  cases.values.forEach((id, index) => (isNothing(id) || isRounded(id)) && rowsOf.set(index + 1, 0));
  for (let row = 0; row < count && rowsOf.size > 0; row++) {
    const code = cases.codes.get(row);
    if (rowsOf.has(code)) rowsOf.set(code, rowsOf.get(code)! + 1);
  }
  const [code, rows] = [...rowsOf].find(([, rows]) => rows > 1) ?? [];
  if (!code) return;
  const id = cases.values[code - 1];
  const message = isRounded(id)
    ? `A spreadsheet has rounded case ids to such as ${quoted(id)}, which merges cases. Export the column as text.`
    : `${counted(rows!, 'row has', 'rows have')} the case id ${quoted(id)}. Is that a blank?`;
  const left = count - [...rowsOf.values()].reduce((sum, rows) => sum + rows);
  const skip = { label: 'Leave those rows out', example: `${counted(left, 'row is', 'rows are')} left` };
  throw new ReadError(
    message,
    choose('oddIds', [
      ...(left > 0 ? [{ ...skip, options: { oddIds: 'skip' as const } }] : []),
      { label: 'Take the ids as they are', example: `one case of ${rows} rows`, options: { oddIds: 'keep' } },
    ]),
  );
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) + 1;
  return hash;
}

/** Archives often hold one log in two formats. */
export function askAboutCopies({ parts, cases, activities, ends, options }: Rows): void {
  if (parts.length < 2 || options.leaveOut) return;
  const [ids, times] = [cases.values.map(hashOf), ends.view()];
  const seen = new Map<string, { name: string; clock: number }[]>();
  for (const { name, from, to } of parts.filter(({ from, to }) => to > from)) {
    let [sum, clock] = [0, 0];
    for (let row = from; row < to; row++) {
      const event = Math.imul(
        ids[cases.codes.get(row) - 1] ^ Math.imul(activities.codes.get(row), 0x9e3779b1),
        0x85ebca6b,
      );
      sum = (sum + (event ^ (event >>> 15))) | 0;
      clock += times[row] / 1e6 / (to - from) || 0;
    }
    const alike = seen.get(`${to - from} ${sum}`) ?? [];
    // One of the two may lack its times, or their offsets.
    const twin = alike.find((other) => !other.clock || !clock || Math.abs(other.clock - clock) <= 14 * 3600);
    seen.set(`${to - from} ${sum}`, [...alike, { name, clock }]);
    if (!twin) continue;
    throw new ReadError(
      `${twin.name} and ${name} hold the same events. Read together, they would count each twice.`,
      choose('leaveOut', [
        { label: `Read ${twin.name}`, options: { leaveOut: [name] } },
        { label: `Read ${name}`, options: { leaveOut: [twin.name] } },
        { label: 'Read both', options: { leaveOut: [] } },
      ]),
    );
  }
}
