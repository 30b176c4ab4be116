// The options with which every subcommand reads its log.
import { type EventLog, read, type ReadOptions } from '../index.ts';
import type { Question } from '../read/error.ts';
import { numberOf, type Option, type Values } from './command.ts';
import { clearProgress, showProgress } from './terminal.ts';

/** Each is the read option of the same name, in kebab case. */
export const readingOptions: Record<string, Option> = {
  case: { value: 'COLUMN', help: 'The column with the case id; A+B combines two' },
  activity: { value: 'COLUMN', help: 'The column or attribute with the activity; A+B combines two' },
  time: { value: 'COLUMN', help: 'The column with the time or end time; DATE+TIME for two, or "none"' },
  start: { value: 'COLUMN', help: 'The column with the start time, likewise' },
  transition: { value: 'COLUMN', help: 'The column that says start or complete, or "none"' },
  lifecycle: { choices: ['pair', 'all'], help: 'Pair start and complete events (default), or keep all as they are' },
  'date-order': { choices: ['dmy', 'mdy', 'ymd'], help: 'How to read 03/04/24' },
  'time-format': { value: 'PATTERN', help: 'A Unicode date pattern, such as "yyyy-dd-MM HH:mm"' },
  encoding: { value: 'NAME', help: 'The text encoding, such as windows-1252, if it is not UTF-8' },
  separator: { value: 'CHARACTER', help: 'What separates the fields of a CSV file; "tab" for a tab' },
  header: { value: 'ROW', help: 'The number of the row that names the columns; 0 for none' },
  sheet: { value: 'NAME', help: 'The sheet of a workbook' },
  classifier: { value: 'NAME', help: 'The XES classifier that names the activity' },
  process: { value: 'ID', help: 'The process of an MXML file that holds several' },
  format: { choices: ['table', 'traces'], help: 'Whether a line of plain text is an event or a whole trace' },
};

const OPTIONAL_COLUMNS = ['time', 'start', 'transition'];

const camelCase = (name: string): string => name.replace(/-./g, (dash) => dash[1].toUpperCase());

export async function readFiles(paths: string[], values: Values): Promise<EventLog> {
  const valueOf = (name: string): unknown => {
    if (name === 'header') return numberOf(values, name, 'a row number', (n) => Number.isInteger(n) && n >= 0);
    return OPTIONAL_COLUMNS.includes(name) && values[name] === 'none' ? [] : values[name];
  };
  const given = Object.keys(readingOptions).filter((name) => name in values);
  const options: ReadOptions = Object.fromEntries(given.map((name) => [camelCase(name), valueOf(name)]));
  try {
    return await read(paths, { ...options, onProgress: ({ bytes, total }) => showProgress('Reading', bytes / total) });
  } catch (error) {
    const { message, question } = error as Error & { question?: Question };
    throw question ? new Error(`${message}\n${howToSettle(question)}`, { cause: error }) : error;
  } finally {
    clearProgress();
  }
}

function howToSettle({ option, choices, examples }: Question): string {
  const name = Object.keys(readingOptions).find((name) => camelCase(name) === option)!;
  const { value, help } = readingOptions[name];
  const shown = examples?.map((example, index) => `\n  ${choices[index].padEnd(14)}${example}`) ?? [];
  return `Settle it with --${name} ${value ?? choices.join('|')} (${help[0].toLowerCase()}${help.slice(1)}).${shown.join('')}`;
}
