// A table that fetches one page of rows at a time, and saves all of them as CSV.
import type { Page } from '#core';
import { withModelWorker } from '../../engine/pool.ts';
import { formatCount, formatTime } from '../../format.ts';
import { Latest } from '../../latest.ts';
import { type Figure, figureText } from '../../words/measures.ts';
import { button, type Child, fill, h, REPEATS, save } from '../dom.ts';
import { fileName } from '../file-name.ts';
import type { Session } from '../session/session.ts';
import type { View } from '../session/view.ts';

/** A file is written in parts, so that a million rows do not hold up the page. */
const ROWS_PER_PART = 10_000;
const BYTE_ORDER_MARK_SIZE = 3;

export interface Column<Row> {
  title: string;
  /** `index` counts through the whole list. */
  value(row: Row, index: number): string | number | null | undefined;
  /** How to show a number. */
  format?: Figure['format'] | 'time';
  /** What to show in place of the value. */
  cell?(row: Row): Child;
  /** Only in the file, or only on the page. */
  only?: 'file' | 'page';
}

export interface Listing<Row> {
  columns: (Column<Row> | false)[];
  rows: Row[] | ((from: number, count: number) => Promise<Page<Row>>);
  /** Makes the rows choosable. */
  choose?(row: Row, index: number): unknown;
  /** Choose the first row at once. */
  opens?: boolean;
}

export class Table {
  readonly element = h('div', { class: 'listing' });
  private readonly latest = new Latest();

  /** `name` says what the rows are, and names the file. */
  constructor(
    private readonly session: Session,
    private readonly name: string,
    private readonly pageSize = 50,
  ) {}

  async show<Row>(listing: Listing<Row>, from = 0): Promise<void> {
    const signal = this.latest.next();
    const { total, rows } = await fetchRows(listing, from, this.pageSize);
    if (signal.aborted) return;
    const columns = columnsOf(listing, 'file');
    const kind = ({ format }: Column<Row>) => ({ class: format && 'number' });
    const lines = rows.map((row, offset) => {
      const [first, ...others] = columns.map(
        (column) => column.cell?.(row) ?? textOf(column, row, from + offset, this.session.state),
      );
      const onclick = ({ detail }: MouseEvent) => {
        // By a double click's second, another row may be in its place.
        if (detail > 1) return;
        lines.forEach((line, index) => line.setAttribute('aria-current', `${index === offset}`));
        this.session.attempt(() => listing.choose?.(row, from + offset));
      };
      const head = listing.choose ? h('button', { type: 'button', class: 'link' }, first) : first;
      const cells = others.map((content, index) => h('td', kind(columns[index + 1]), content));
      return h('tr', listing.choose && { class: 'choosable', onclick }, h('th', { scope: 'row' }, head), ...cells);
    });
    const turn = (label: string, to: number) => {
      const go = async () => {
        await this.show(listing, to);
        this.element.querySelector<HTMLElement>(`[data-turn=${label}]:enabled`)?.focus();
      };
      const attributes = { disabled: to < 0 || to >= total, 'data-turn': label, ...REPEATS };
      return total > this.pageSize && button(label, () => this.session.attempt(go), attributes);
    };
    const position =
      total > 0 ? `${formatCount(from + 1)}–${formatCount(from + rows.length)} of ${formatCount(total)}` : 'None';
    const isTimed = columns.some(({ format }) => format === 'duration');
    const titles = columns.map((column, index) =>
      h('th', { scope: 'col', ...(index > 0 && kind(column)) }, column.title),
    );
    fill(
      this.element,
      h(
        'div',
        { class: 'rows', tabindex: 0, role: 'group', 'aria-label': this.name },
        h('table', {}, h('thead', {}, h('tr', {}, ...titles)), h('tbody', {}, ...lines)),
      ),
      h(
        'div',
        { class: 'row' },
        h('span', { class: 'note' }, position, isTimed && this.session.state.isWorking && ' · in working time'),
        turn('Previous', from - this.pageSize),
        turn('Next', from + this.pageSize),
        button('CSV', () => this.session.attempt(() => this.save(listing, total)), {
          'aria-label': `${this.name} as CSV`,
        }),
      ),
    );
    if (listing.opens) lines[0]?.click();
  }

  private async save<Row>(listing: Listing<Row>, total: number): Promise<void> {
    const { state } = this.session;
    const columns = columnsOf(listing, 'page');
    const seconds = state.isWorking ? 'working seconds' : 'seconds';
    const titles = columns.map(({ title, format }) => (format === 'duration' ? `${title} (${seconds})` : title));
    const write = (rows: string[][]) => withModelWorker((worker) => worker.call('writeTable', rows));
    // All parts are asked for at once, so no change of filters can come between them.
    const parts = Array.from({ length: Math.ceil(total / ROWS_PER_PART) }, async (_, part) => {
      const from = part * ROWS_PER_PART;
      const { rows } = await fetchRows(listing, from, ROWS_PER_PART);
      const cells = rows.map((row, offset) => columns.map((column) => plainTextOf(column, row, from + offset)));
      return (await write(cells)).slice(BYTE_ORDER_MARK_SIZE);
    });
    const file = new Blob(await Promise.all([write([titles]), ...parts]));
    save(fileName(state, `-${this.name.toLowerCase().replaceAll(' ', '-')}.csv`), file);
  }
}

const columnsOf = <Row>({ columns }: Listing<Row>, without: Column<Row>['only']) =>
  columns.filter((column): column is Column<Row> => column && column.only !== without);

async function fetchRows<Row>({ rows }: Listing<Row>, from: number, count: number): Promise<Page<Row>> {
  if (!Array.isArray(rows)) return rows(from, count);
  return { total: rows.length, rows: rows.slice(from, from + count) };
}

function textOf<Row>(column: Column<Row>, row: Row, index: number, { log, isWorking }: View): string {
  const value = column.value(row, index) ?? '–';
  if (typeof value !== 'number') return value;
  const { format = 'count' } = column;
  return format === 'time' ? formatTime(value, log?.report.zone) : figureText(value, format, isWorking);
}

function plainTextOf<Row>(column: Column<Row>, row: Row, index: number): string {
  const value = column.value(row, index) ?? '';
  if (typeof value !== 'number') return value;
  if (column.format === 'time') return new Date(value).toISOString();
  return `${column.format === 'duration' ? value / 1000 : value}`;
}
