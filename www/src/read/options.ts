/** A column's name, or several to combine, as a list or as `A+B`. An empty list means none. Letter case is ignored. */
export type ColumnChoice = string | string[];

export const dateOrders = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof dateOrders)[number];

/** How to read a log. Whatever is left out is found from the file, or asked for if the file does not settle it. */
export interface ReadOptions {
  /** The column that says which case a row belongs to. */
  case?: ColumnChoice;
  /** The column, or XES attribute, that names the activity. */
  activity?: ColumnChoice;
  /** When the event happened or ended: one column, or a date and a time of day. */
  time?: ColumnChoice;
  /** When the event started. */
  start?: ColumnChoice;
  /** The column that says "start" or "complete". */
  transition?: ColumnChoice;
  /** `pair` joins an activity's start and complete into one event; `all` keeps one event for each row. */
  lifecycle?: 'pair' | 'all';
  /** The XES classifier that names the activity. */
  classifier?: string;
  /** The sheet of a workbook. */
  sheet?: string;
  /** The process of an MXML file that holds several. */
  process?: string;
  /** The text encoding, such as `windows-1252`, for files that are not UTF-8 and do not say what they are. */
  encoding?: string;
  /** How to read 03/04/24. */
  dateOrder?: DateOrder;
  /** A Unicode date pattern, such as `yyyy-dd-MM HH'h'mm`, for times that are not recognised. */
  timeFormat?: string;
  /** The character between the fields of a CSV file. */
  separator?: string;
  /** The number of the row that names the columns; 0 if none does. */
  header?: number;
  /** Whether plain text has an event on each line or a whole trace. */
  format?: 'table' | 'traces';
}

/** The columns that have each part to play. */
export type Mapping = Record<'case' | 'activity' | 'time' | 'start' | 'transition', string[]>;

/** The first rows of a file and what was made of them, for the mapping step. */
export interface Preview {
  /** Only a table's mapping can be changed in full; in XES and MXML, only the activity. */
  kind: 'table' | 'xml';
  columns: string[];
  rows: string[][];
  mapping: Mapping;
  classifiers?: string[];
  sheets?: string[];
  sheet?: string;
}

const allowed: Record<keyof ReadOptions, readonly string[] | undefined> = {
  case: undefined,
  activity: undefined,
  time: undefined,
  start: undefined,
  transition: undefined,
  lifecycle: ['pair', 'all'],
  classifier: undefined,
  sheet: undefined,
  process: undefined,
  encoding: undefined,
  dateOrder: dateOrders,
  timeFormat: undefined,
  separator: undefined,
  header: undefined,
  format: ['table', 'traces'],
};

/** Refuses a misspelt option, which would otherwise be ignored. */
export function checkOptions(options: ReadOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(allowed, name)) throw new TypeError(`There is no reading option "${name}".`);
    const values = allowed[name as keyof ReadOptions];
    if (values && value !== undefined && !values.includes(value))
      throw new TypeError(`The option ${name} is ${values.join(' or ')}, not "${value}".`);
  }
  if (options.header !== undefined && !(Number.isInteger(options.header) && options.header >= 0))
    throw new TypeError('The option header is a row number, or 0 for none.');
}

/** A column whose own name has a plus, and is among `known`, stays whole. */
export function columnList(choice: ColumnChoice, known: string[] = []): string[] {
  const whole = typeof choice !== 'string' || known.some((name) => name.toLowerCase() === choice.toLowerCase());
  return (whole ? [choice].flat() : choice.split('+')).filter((name) => name !== '');
}
