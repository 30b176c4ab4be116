// The options with which every subcommand reads its log.
import { type EventLog, read, type ReadOptions } from '../index.ts';
import type { Question } from '../read/error.ts';
import { kebab, numberOf, type Option, UsageError, type Values } from './command.ts';
import { clearProgress, showProgress } from './terminal.ts';

/** Each is the read option of the same name, in kebab case. */
export const readingOptions: Record<string, Option> = {
  case: { value: 'COLUMN', help: 'The column with the case id; A+B combines two' },
  activity: { value: 'COLUMN', help: 'The column or attribute with the activity; A+B combines two' },
  time: { value: 'COLUMN', help: 'The column with the time or end time; DATE+TIME for two, or "none"' },
  start: { value: 'COLUMN', help: 'The column with the start time, likewise' },
  transition: { value: 'COLUMN', help: 'The column that says start or complete, or "none"' },
  sorting: { value: 'COLUMN', help: 'The column that orders events of one time, or "none"' },
  steps: { value: 'COLUMNS', help: 'In a table with a row for each case, the time columns as A+B+C, or "none"' },
  'start-words': { value: 'WORD', multiple: true, help: "The log's own word for start; may be repeated" },
  'end-words': { value: 'WORD', multiple: true, help: "The log's own word for complete; may be repeated" },
  lifecycle: { choices: ['pair', 'all'], help: 'Pair start and complete events (default), or keep all as they are' },
  'date-order': { choices: ['dmy', 'mdy', 'ymd'], help: 'How to read 03/04/24' },
  'time-format': { value: 'PATTERN', help: 'A Unicode date pattern, such as "yyyy-dd-MM HH:mm"' },
  'time-zone': { value: 'ZONE', help: 'Where times were written and are shown, such as Europe/Berlin; or a column' },
  'time-unit': { choices: ['seconds', 'milliseconds', 'days'], help: 'What times that are plain numbers count' },
  decimal: { choices: ['point', 'comma'], help: 'How to read 1.250' },
  quantities: { value: 'NAME', multiple: true, help: 'An attribute whose numbers are amounts; may be repeated' },
  codes: { value: 'NAME', multiple: true, help: 'An attribute whose numbers are only names; may be repeated' },
  'bad-rows': { choices: ['skip'], help: 'Go on even if over 1% of the rows cannot be read' },
  'odd-ids': { choices: ['keep', 'skip'], help: 'What becomes of rows with a case id such as NULL' },
  'leave-out': { value: 'FILE', multiple: true, help: 'A file not to read, such as logs.zip/old.csv, or "none"' },
  'object-type': { value: 'TYPE', help: 'The objects that are the cases of an object-centric log' },
  rename: { value: 'OLD=NEW', multiple: true, help: 'Rename an activity, or merge it with another; may be repeated' },
  'keep-events': { value: 'NAME=VALUE', multiple: true, help: 'Keep only events with this value; may be repeated' },
  encoding: { value: 'NAME', help: 'The text encoding, such as windows-1252, if it is not UTF-8' },
  separator: { value: 'CHARACTER', help: 'What separates the fields of a CSV file; "tab" for a tab' },
  header: { value: 'ROW', help: 'The number of the row that names the columns; 0 for none' },
  sheet: { value: 'NAME', help: 'The sheet of a workbook' },
  classifier: { value: 'NAME', help: 'The XES classifier that names the activity' },
  process: { value: 'ID', help: 'The process of an MXML file that holds several' },
  format: { choices: ['table', 'traces'], help: 'Whether a line of plain text is an event or a whole trace' },
};

const MAY_BE_NONE = ['time', 'start', 'transition', 'sorting', 'steps', 'leave-out'];

const camelCase = (name: string): string => name.replace(/-./g, (dash) => dash[1].toUpperCase());

function pairsOf(values: Values, name: string): [string, string][] {
  return (values[name] as string[]).map((text) => {
    const [, key, value] = /^(.+?)=(.+)$/s.exec(text) ?? [];
    if (!key) throw new UsageError(`--${name} takes ${readingOptions[name].value}, not "${text}".`);
    return [key, value];
  });
}

/** The options replace the `usual` ones. */
export async function readFiles(paths: string[], values: Values, usual: ReadOptions = {}): Promise<EventLog> {
  const valueOf = (name: string): unknown => {
    if (name === 'header') return numberOf(values, name, 'a row number', (n) => Number.isInteger(n) && n >= 0);
    if (name === 'rename') return Object.fromEntries(pairsOf(values, name));
    if (name === 'keep-events') {
      const pairs = pairsOf(values, name);
      const wanted = (key: string): string[] => pairs.flatMap(([other, value]) => (other === key ? value : []));
      return Object.fromEntries(pairs.map(([key]) => [key, wanted(key)]));
    }
    return MAY_BE_NONE.includes(name) && `${values[name]}` === 'none' ? [] : values[name];
  };
  const given = Object.keys(readingOptions).filter((name) => name in values);
  const options: ReadOptions = Object.fromEntries(given.map((name) => [camelCase(name), valueOf(name)]));
  try {
    return await read(paths, {
      ...usual,
      ...options,
      onProgress: ({ bytes, total }) => showProgress('Reading', bytes / total),
    });
  } catch (error) {
    const { message, question } = error as Error & { question?: Question };
    throw question ? new Error(`${message}\n${howToSettle(question)}`, { cause: error }) : error;
  } finally {
    clearProgress();
  }
}

/** The options as they are typed in a shell. */
function flagsOf(options: ReadOptions): string {
  const word = (text: string): string => (/^[\w+./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  const flags = Object.entries(options).map(
    ([name, value]) => `--${kebab(name)} ${word([value].flat().join('+') || 'none')}`,
  );
  return flags.join(' ');
}

function howToSettle({ option, choices, examples, answers }: Question): string {
  const lines = answers?.map(
    ({ label, example, options }) => `\n  ${flagsOf(options)}\n      ${label}${example ? `: ${example}` : ''}`,
  );
  if (lines) return `Settle it with${lines.length > 1 ? ' one of' : ''}:${lines.join('')}`;
  const name = kebab(option);
  const { value, help } = readingOptions[name];
  const shown = examples?.map((example, index) => `\n  ${choices[index].padEnd(14)}${example}`) ?? [];
  return `Settle it with --${name} ${value ?? choices.join('|')} (${help[0].toLowerCase()}${help.slice(1)}).${shown.join('')}`;
}
