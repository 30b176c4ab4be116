// What must be said or asked about a table's time columns, once they are chosen.
import { counted, formatDuration, formatTime } from '../../format.ts';
import { isRounded } from '../column.ts';
import { choose, quoted, ReadError } from '../error.ts';
import { timeUnits, type Preview } from '../options.ts';
import type { Rows } from '../rows.ts';
import { newMoment } from '../time/iso.ts';
import { NUMBER } from '../time/number.ts';
import { timeStyle } from '../time/reader.ts';
import type { Layout, RowWriter } from './row-writer.ts';
import { shareOf } from './sample.ts';
import type { TimeField } from './time-field.ts';

const nameOf = ({ indexes }: TimeField, { columns }: Preview): string =>
  quoted(indexes.map((index) => columns[index]).join(' + '));

export function checkFirstTimes({ times, preview }: RowWriter, { file, sample, exported }: Layout, rows: Rows): void {
  if (times.length === 0 && !exported) {
    const order = preview.sorting?.length ? `follow ${quoted(preview.sorting[0])}` : 'keep the order of the rows';
    rows.warnings.add(`There is no time column, so each case's events ${order}.`);
  }
  for (const field of times) {
    const name = nameOf(field, preview);
    const texts = sample.map((row) => field.text(row).trim()).filter(Boolean);
    rows.times.hearName(name);
    if (shareOf(texts, isRounded) > 0.5)
      throw new ReadError(
        `A spreadsheet has rounded the times in ${name} of ${file} to such as ${quoted(texts.find(isRounded)!)}, ` +
          'which destroyed them. Export the log again, with that column as text.',
      );
    if (field.style.unlikely && !rows.options.timeFormat) throw askUnit(`${file}: ${name}`, texts, rows, preview);
    if (field.style.unit === 'steps') rows.warnings.add(`The small numbers in ${name} were read as seconds.`);
    if (times.every(({ style }) => style.clockOnly))
      rows.warnings.add(`${name} has no dates, so its times were put on one day.`);
  }
}

function askUnit(column: string, texts: string[], rows: Rows, preview: Preview): ReadError {
  const numbers = [...new Set(texts.filter((text) => NUMBER.test(text)))].slice(0, 2);
  const answers = timeUnits.flatMap((timeUnit) => {
    const [style, moment] = [timeStyle(numbers, { timeUnit }), newMoment()];
    const [first, second] = numbers.map((text) => (rows.times.read(text, moment, style) ? moment.micros / 1000 : NaN));
    if (Number.isNaN(first)) return [];
    const gap = second ? `, and ${numbers[1]} is ${formatDuration(Math.abs(second - first))} from it` : '';
    const label = timeUnit === 'days' ? 'Days, as a spreadsheet counts them' : `A count of ${timeUnit}`;
    return { label, example: `${numbers[0]} is ${formatTime(first)}${gap}`, options: { timeUnit } };
  });
  return new ReadError(`${column} holds plain numbers. What do they count? If they spell dates, give their format.`, {
    ...choose('timeUnit', answers),
    preview,
  });
}

/** An unreadable start or end does not cost the row, but a column of them is not what it was taken for. */
export function checkUnreadableTimes({ unreadable, kept, preview }: RowWriter, rows: Rows): void {
  for (const [field, { count, first }] of unreadable) {
    const fault = `${counted(count, 'value')} of ${nameOf(field, preview)} could not be read as a time, first ${first}.`;
    if (count * 2 > kept && /\d.*\d.* in row/.test(first) && !rows.options.badRows)
      throw new ReadError(fault, { option: 'timeFormat', choices: [], preview });
    rows.warnings.add(`${fault} Such events were kept with their other time.`);
  }
}
