// Turns the traces, events and keyed attributes of XES and MXML into rows.
import { counted } from '../../format.ts';
import type { AttributeKind } from '#core';
import { combine, detached, type Column } from '../column.ts';
import { ReadError, quoted, quotedList } from '../error.ts';
import { columnList, type Mapping, type Preview } from '../options.ts';
import type { Rows } from '../rows.ts';
import { PREVIEW_ROWS } from '../table/table.ts';
import type { TimeColumn } from '../time/column.ts';
import { newMoment } from '../time/iso.ts';

/** What to do with the values of one key of events. */
export interface Field {
  key: string;
  column?: Column;
  times?: TimeColumn;
  /** The latest value, and its row. */
  value: string;
  row: number;
}

const NAME = 'concept:name';
const STANDARD_KEYS = { time: 'time:timestamp', start: 'start_timestamp', transition: 'lifecycle:transition' };
const NO_NAME = '(no name)';
const ANY_STYLE = {};

export class TraceWriter {
  private readonly file: string;
  private readonly rows: Rows;
  private readonly fields = new Map<string, Field>();
  private readonly classifiers = new Map<string, string[]>();
  /** What the file's header gives for the keys that an event lacks. */
  private readonly globals = new Map<string, string>();
  private readonly moment = newMoment();
  private readonly firstRow: number;
  private readonly firstEvents: Map<string, string>[] = [];
  private activityFields?: Field[];
  /** The code of the open trace's case, or 0. */
  private trace = 0;
  private traces = 0;
  private readonly looseCases = new Map<string, number>();
  private unnamed = 0;
  private readonly badTimes = { count: 0, first: '' };

  constructor(file: string, rows: Rows) {
    this.file = file;
    this.rows = rows;
    this.firstRow = rows.count;
  }

  addGlobal(key: string, value: string): void {
    this.globals.set(key, value === '__INVALID__' ? '' : value);
  }

  /** A key with spaces should be quoted, but is also known by being a global one. */
  addClassifier(name: string, words: string[]): void {
    const keys = [];
    for (let at = 0, end; at < words.length; at = end) {
      end = Math.min(words.length, at + 10);
      while (end > at + 1 && !this.globals.has(words.slice(at, end).join(' '))) end--;
      keys.push(words.slice(at, end).join(' '));
    }
    if (keys.length > 0) this.classifiers.set(name, keys);
  }

  /** Our own export says whether its lifecycle steps are to be paired. */
  markExported(lifecycle: string): void {
    const { rows } = this;
    rows.exported ??= lifecycle === 'pair' ? 'steps' : 'events';
    if (lifecycle !== 'pair' && !rows.options.lifecycle) rows.pairs = false;
  }

  openTrace(name?: string): void {
    this.traces++;
    this.trace = this.rows.addListedCase(name === undefined ? String(this.traces) : detached(name));
  }

  closeTrace(): void {
    this.trace = 0;
  }

  traceAttribute(key: string, kind: AttributeKind | undefined, value: string): void {
    if (key === NAME) this.rows.cases.values[this.trace - 1] = detached(value);
    else if (key === 'numSimilarInstances') this.rows.setWeight(this.trace, value);
    else {
      const column = typed(this.rows.attribute(key, 'case'), kind);
      column.codes.set(this.trace - 1, codeOf(column, value));
    }
  }

  /** The field for a key of events. Callers may keep it. */
  field(key: string, kind?: AttributeKind): Field {
    const field = this.fields.get(key) ?? this.addField(detached(key));
    if (field.column && kind) typed(field.column, kind);
    return field;
  }

  set(field: Field, value: string): void {
    const row = this.rows.count;
    field.value = value;
    field.row = row;
    if (field.column) field.column.codes.set(row, codeOf(field.column, value));
    else if (field.times && value !== '') {
      if (this.rows.times.read(value, this.moment, ANY_STYLE)) field.times.set(row, this.moment);
      else if (this.badTimes.count++ === 0)
        this.badTimes.first = `${quoted(value)} in event ${row - this.firstRow + 1}`;
    }
  }

  closeEvent(): void {
    const { rows } = this;
    const fields = (this.activityFields ??= this.chooseActivity());
    let name = fields.length === 1 ? this.orGlobal(fields[0]) : combine(fields.map((field) => this.orGlobal(field)));
    if (name === '') {
      name = NO_NAME;
      this.unnamed++;
    }
    if (this.firstEvents.length < PREVIEW_ROWS) this.remember();
    rows.activities.codes.set(rows.count, rows.activities.code(name));
    rows.cases.codes.set(rows.count, this.trace || this.looseCase());
    rows.count++;
  }

  finish(): void {
    const { rows, file, unnamed, badTimes } = this;
    const preview = this.preview();
    rows.preview ??= preview;
    this.checkChoices(preview);
    if (unnamed > 0)
      rows.warnings.add(
        `${counted(unnamed, 'event')} without ${quotedList(preview.mapping.activity)} kept as "${NO_NAME}".`,
      );
    if (badTimes.count > 0)
      rows.warnings.add(
        `${counted(badTimes.count, 'time')} in ${file} could not be read, first ${badTimes.first}. ` +
          'Such events were kept, without a time.',
      );
  }

  private addField(key: string): Field {
    const { rows } = this;
    const field: Field = { key, column: undefined, times: undefined, value: '', row: -1 };
    if (this.plays('time', key)) field.times = rows.ends;
    else if (this.plays('start', key)) field.times = rows.starts;
    else if (this.plays('transition', key)) field.column = rows.transitions;
    else if (key === 'concept:instance') field.column = rows.instances;
    else if (key !== NAME || this.chosenKeys()?.includes(NAME) === false) field.column = rows.attribute(key);
    this.fields.set(key, field);
    return field;
  }

  private plays(part: keyof typeof STANDARD_KEYS, key: string): boolean {
    const chosen = columnList(this.rows.options[part] ?? STANDARD_KEYS[part]);
    return chosen.length === 1 && chosen[0].toLowerCase() === key.toLowerCase();
  }

  /** Refuses an option that names a key which no event has. */
  private checkChoices(preview: Preview): void {
    const { options, warnings } = this.rows;
    const { columns, mapping } = preview;
    const absent = (option: keyof Mapping, key: string): ReadError =>
      new ReadError(`No event in ${this.file} has ${quoted(key)}. The attributes are ${quotedList(columns)}.`, {
        option,
        choices: columns,
        preview,
      });
    const missing = this.activityFields?.find((field) => field.row < 0 && !this.globals.get(field.key));
    if (missing && (options.activity || options.classifier)) throw absent('activity', missing.key);
    for (const part of ['time', 'start', 'transition'] as const) {
      const chosen = columnList(options[part] ?? []).join('+');
      if (chosen && columns.length > 0 && mapping[part].length === 0) throw absent(part, chosen);
    }
    if (columnList(options.case ?? []).some((key) => !key.endsWith(NAME)))
      warnings.add(`The cases of ${this.file} are its traces, so the choice of a case column does not apply to it.`);
  }

  private chosenKeys(): string[] | undefined {
    const { activity, classifier } = this.rows.options;
    if (activity !== undefined && columnList(activity).length > 0) return columnList(activity);
    if (classifier === undefined) return undefined;
    const [names, wanted] = [[...this.classifiers.keys()], classifier.toLowerCase()];
    const name = names.find((name) => name.toLowerCase() === wanted);
    if (name !== undefined) return this.classifiers.get(name);
    throw new ReadError(
      `${this.file} has no classifier ${quoted(classifier)}. It has ${quotedList(names) || 'none'}.`,
      {
        option: 'classifier',
        choices: names,
      },
    );
  }

  /** Called at the end of the first event, whose keys stand in if it lacks the standard one. */
  private chooseActivity(): Field[] {
    const present = [...this.fields.keys()];
    const spelt = (key: string): string | undefined =>
      this.fields.has(key) ? key : present.find((other) => other.toLowerCase() === key.toLowerCase());
    const keys = this.chosenKeys()?.map((key) => spelt(key) ?? key) ?? [spelt(NAME) ?? spelt('activity') ?? NAME];
    if (keys.some((key) => this.plays('transition', key))) this.rows.pairs = false;
    return keys.map((key) => this.field(key));
  }

  private current(field: Field | undefined): string {
    return field?.row === this.rows.count ? field.value : '';
  }

  private orGlobal(field: Field): string {
    return field.row === this.rows.count ? field.value : (this.globals.get(field.key) ?? '');
  }

  /** The case of an event that stands outside any trace. */
  private looseCase(): number {
    const name = this.current(this.fields.get(`case:${NAME}`)) || '(no case)';
    if (name === '(no case)') this.rows.warnings.add('Events outside any trace were put in one case, "(no case)".');
    if (!this.looseCases.has(name)) this.looseCases.set(detached(name), this.rows.addListedCase(detached(name)));
    return this.looseCases.get(name)!;
  }

  private remember(): void {
    this.firstEvents.push(new Map([...this.fields.values()].map((field) => [field.key, this.current(field)])));
    if (this.firstEvents.length === PREVIEW_ROWS) this.rows.preview ??= this.preview();
  }

  private preview(): Preview {
    const seen = [...this.fields.values()].filter((field) => field.row >= 0);
    const columns = seen.map((field) => field.key);
    const keysOf = (times: TimeColumn): string[] => columns.filter((_, index) => seen[index].times === times);
    return {
      kind: 'xml',
      columns,
      rows: this.firstEvents.map((event) => columns.map((key) => event.get(key) ?? '')),
      mapping: {
        case: [],
        activity: this.activityFields?.map((field) => field.key) ?? [],
        time: keysOf(this.rows.ends),
        start: keysOf(this.rows.starts),
        transition: columns.filter((key) => this.plays('transition', key)),
      },
      classifiers: [...this.classifiers.keys()],
    };
  }
}

/** Data frames write `nan` for a number that is missing. */
const codeOf = (column: Column, value: string): number =>
  column.kind === 'float' && (value === 'nan' || value === 'NaN') ? 0 : column.code(value);

/** A key that is declared with two types gets one that holds both. */
function typed(column: Column, kind?: AttributeKind): Column {
  if (kind && column.kind !== kind) {
    const numeric = [column.kind, kind].every((other) => other === 'int' || other === 'float');
    column.mixed ||= column.kind !== undefined && !numeric;
    column.kind = column.kind === undefined ? kind : numeric ? 'float' : 'string';
  }
  return column;
}
