// Dates in any spelling, by the date library. It is slow, but a log has few distinct days.
import { UTCDateMini } from '@date-fns/utc/date/mini';
import { parse } from 'date-fns/parse';
import { detached } from '../column.ts';
import { dateOrders, type DateOrder } from '../options.ts';

/** Two-digit years are those within fifty years of this one: 1969 to 2068. */
const CENTURY_MIDDLE = Date.UTC(2019, 0, 1);

/** The package's full `UTCDate` builds its formatters as it loads, which would slow the start of every reading. */
const utc = (value: Date | number | string): Date => new UTCDateMini(+new Date(value));

/** Microseconds since 1970, or NaN. */
export const parseWithPattern = (text: string, pattern: string): number =>
  parse(text, pattern, CENTURY_MIDDLE, { in: utc, useAdditionalDayOfYearTokens: true }).getTime() * 1000;

/** A date's midnight under each order of day, month and year; NaN where that order cannot read it. */
export type Readings = Record<DateOrder, number>;

/** The patterns to try for each shape of date, once its separators have become spaces. */
const shapes: [RegExp, string[] | Partial<Record<DateOrder, string>>][] = [
  [/^\d{4} \d\d? \d\d?$/, ['yyyy M d']],
  [/^\d{8}$/, ['yyyyMMdd']],
  [/^\d{8}$/, { dmy: 'ddMMyyyy', mdy: 'MMddyyyy' }],
  [/^\d{6}$/, { dmy: 'ddMMyy', mdy: 'MMddyy', ymd: 'yyMMdd' }],
  [/^\d\d? \d\d? \d{4}$/, { dmy: 'd M yyyy', mdy: 'M d yyyy' }],
  [/^\d\d \d\d? \d\d$/, { dmy: 'd M yy', mdy: 'M d yy', ymd: 'yy M d' }],
  [/^\d \d\d? \d\d$/, { dmy: 'd M yy', mdy: 'M d yy' }],
  [/^\d\d \d\d? \d$/, { ymd: 'yy M d' }],
  [/[a-z]{3}.* \d{4}$/i, ['do MMMM yyyy', 'MMMM do yyyy', 'EEEE do MMMM yyyy', 'EEEE MMMM do yyyy']],
  [/[a-z]{3}.* \d\d$/i, ['do MMMM yy', 'MMMM do yy']],
  [/^\d{4} [a-z]{3}/i, ['yyyy MMMM do']],
];

let englishMonths: Map<string, string> | undefined;

/** Translates the name of a month, from the languages that the platform's own tables give without clashes. */
function inEnglish(word: string): string {
  const names = (language: string, month: 'long' | 'short'): string[] => {
    const { format } = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index) => format(Date.UTC(2001, index)).toLowerCase().replace('.', ''));
  };
  if (!englishMonths) {
    const english = names('en', 'long');
    const lists = ['de', 'es', 'fr', 'it', 'nl', 'pt'].flatMap((language) => [
      names(language, 'long'),
      names(language, 'short'),
    ]);
    englishMonths = new Map(lists.flatMap((list) => list.map((name, index) => [name, english[index]] as const)));
  }
  return englishMonths.get(word.toLowerCase()) ?? word;
}

/** Each column that may be a time is read for itself, and they share most of their days. */
const recent = new Map<string, Readings>();
const MOST_RECENT = 10_000;

export function readDay(text: string): Readings {
  if (recent.size === MOST_RECENT) recent.clear();
  if (!recent.has(text)) recent.set(detached(text), parseDay(text));
  return recent.get(text)!;
}

function parseDay(text: string): Readings {
  const words = text
    .replace(/(\d)(?!st|nd|rd|th)([a-z]{3})(?=\d)/i, '$1 $2 ')
    .replace(/(\bat\b|\bde\b|[\s,./\-年月日년월일])+/g, ' ')
    .trim()
    .replace(/^\d{3}(19|20)\d\d$/, '0$&')
    .replace(/(?<=^\d\d? )\p{L}{3,}(?= \d+$)|^sept\b/iu, inEnglish);
  const readings = { dmy: NaN, mdy: NaN, ymd: NaN };
  for (const [shape, patterns] of shapes) {
    if (!shape.test(words)) continue;
    if (Array.isArray(patterns)) {
      const day = patterns.map((pattern) => parseWithPattern(words, pattern)).find((day) => !Number.isNaN(day));
      if (day !== undefined) return { dmy: day, mdy: day, ymd: day };
    } else {
      for (const order of dateOrders) if (patterns[order]) readings[order] = parseWithPattern(words, patterns[order]);
    }
  }
  return readings;
}
