/** A column's name, or several to combine, as a list or as `A+B`. An empty list means none. Letter case is ignored. */
export type ColumnChoice = string | string[];

export const dateOrders = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof dateOrders)[number];

export const timeUnits = ['seconds', 'milliseconds', 'days'] as const;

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
  /** The column that orders the events of one time. */
  sorting?: ColumnChoice;
  /** In a table with a row for each case, the columns that hold the time of a step. */
  steps?: ColumnChoice;
  /** The log's own words for "start" and for "complete". */
  startWords?: string | string[];
  endWords?: string | string[];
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
  /** Where times without an offset were written, and where all are shown: `Europe/Berlin`, or a column of zones. */
  timeZone?: string;
  /** What times that are plain numbers count. Days are a spreadsheet's. */
  timeUnit?: (typeof timeUnits)[number];
  /** How to read 1.250 in a column whose values do not settle it. */
  decimal?: 'point' | 'comma';
  /** The attributes whose numbers are amounts, and those whose numbers are only names. */
  quantities?: string | string[];
  codes?: string | string[];
  /** Goes on even if over 1% of the rows cannot be read. */
  badRows?: 'skip';
  /** What becomes of rows whose case id is such as `NULL` or `4.5E+11`. */
  oddIds?: 'keep' | 'skip';
  /** The files not to read, named as in the report. */
  leaveOut?: string | string[];
  /** In an object-centric log, the type of the objects that are the cases. */
  objectType?: string;
  /** New names for activities. Those that get the same name become one. */
  rename?: Record<string, string>;
  /** For each attribute, the values of which an event must have one. */
  keepEvents?: Record<string, string[]>;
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
  kind: 'table' | 'xml' | 'objects';
  columns: string[];
  rows: string[][];
  mapping: Mapping;
  sorting?: string[];
  steps?: string[];
  objectTypes?: string[];
  objectType?: string;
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
  sorting: undefined,
  steps: undefined,
  startWords: undefined,
  endWords: undefined,
  timeZone: undefined,
  timeUnit: timeUnits,
  decimal: ['point', 'comma'],
  quantities: undefined,
  codes: undefined,
  badRows: ['skip'],
  oddIds: ['keep', 'skip'],
  leaveOut: undefined,
  objectType: undefined,
  rename: undefined,
  keepEvents: undefined,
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
  const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';
  const maps = (map: unknown, test: (value: unknown) => boolean): boolean =>
    map === undefined || (map?.constructor === Object && Object.values(map).every(test));
  if (!maps(options.rename, isName)) throw new TypeError('The option rename is an object of old names and new ones.');
  if (!maps(options.keepEvents, (values) => Array.isArray(values) && values.every(isName)))
    throw new TypeError('The option keepEvents is an object with a list of values for each attribute.');
  for (const name of ['startWords', 'endWords', 'quantities', 'codes', 'leaveOut', 'timeZone'] as const)
    if (![options[name] ?? []].flat().every(isName)) throw new TypeError(`The option ${name} takes text.`);
  for (const name of [
    'case',
    'activity',
    'time',
    'start',
    'transition',
    'classifier',
    'sheet',
    'process',
    'encoding',
    'timeFormat',
    'separator',
  ] as const)
    if ([options[name] ?? []].flat().some((value) => typeof value !== 'string'))
      throw new TypeError(`The option ${name} takes text.`);
  if (options.header !== undefined && !(Number.isInteger(options.header) && options.header >= 0))
    throw new TypeError('The option header is a row number, or 0 for none.');
}

/** A column whose own name has a plus, and is among `known`, stays whole. */
export function columnList(choice: ColumnChoice, known: string[] = []): string[] {
  const whole = typeof choice !== 'string' || known.some((name) => name.toLowerCase() === choice.toLowerCase());
  return (whole ? [choice].flat() : choice.split('+')).filter((name) => name !== '');
}
