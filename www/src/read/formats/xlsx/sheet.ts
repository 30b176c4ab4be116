// One sheet, which holds only the cells that have a value.
import { counted } from '../../../format.ts';
import { detached } from '../../column.ts';
import { quoted } from '../../error.ts';
import type { Batch } from '../../table/table.ts';
import type { XmlListener } from '../xml-parser.ts';
import { numberText, unescaped, type Styles } from './cells.ts';

// The fast path: a row of plain cells is read by regular expressions. Anything else is left to the XML parser.
export const PLAIN_TEXT = '<t(?: xml:space="preserve")?>([^<>&\\0-\\x08\\x0b-\\x1f]*)</t>';
const PLAIN_ROW = /<row r="(\d+)"(?: [\w:]+="[^"<&]*")*>/y;
const PLAIN_CELL = new RegExp(
  `<c r="([A-Z]+)\\d+"(?: s="(\\d+)")?(?: t="(\\w+)")?(?: ?/>|>(?:<v>([\\w.:+-]*)</v>|<is>${PLAIN_TEXT}</is>)</c>)`,
  'y',
);

const MOST_ROWS = 1_048_576;
const NO_CELLS: string[] = [];

/** `AB12` is in column 28. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < 3 && reference.charCodeAt(at) > 64; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column;
}

export class Sheet implements XmlListener {
  /** The rows that have cells, in order. */
  private readonly rows: { number: number; columns: number[]; texts: string[] }[] = [];
  private readonly used = new Set<number>();
  /** For each column, the rows of its date cells and the places of those in them. */
  private readonly dates = new Map<number, number[]>();
  /** For the first cell of each merge, the last row that it reaches. */
  private readonly merges = new Map<string, number>();
  private row = 0;
  private column = 0;
  private cell: Record<string, string> = {};
  private value = '';
  private phonetic = false;

  constructor(
    readonly name: string,
    private readonly strings: string[],
    private readonly styles: Styles,
  ) {}

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  get width(): number {
    return this.used.size;
  }

  open(name: string, attributes: Record<string, string>): void {
    if (name === 'c') {
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.cell = attributes;
      this.value = '';
      this.phonetic = false;
    } else if (name === 'row') {
      this.row = Math.max(this.row + 1, Math.min(+attributes.r || 0, MOST_ROWS));
      this.column = 0;
    } else if (name === 'rph') this.phonetic = true;
    else if (name === 'mergecell') {
      const [, column, top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attributes.ref) ?? [];
      if (+bottom > +top) this.merges.set(`${top} ${columnOf(column)}`, +bottom);
    }
  }

  close(name: string, text: string): void {
    if (name === 'v' || (name === 't' && !this.phonetic)) this.value += text;
    else if (name === 'c') this.addCell(this.column, this.value, this.cell.t, this.cell.s);
  }

  skim(text: string, at: number, depth: number): number {
    for (let row; depth === 2 && ((PLAIN_ROW.lastIndex = at), (row = PLAIN_ROW.exec(text)));) {
      const cells = [];
      let end = (PLAIN_CELL.lastIndex = PLAIN_ROW.lastIndex);
      for (let cell; (cell = PLAIN_CELL.exec(text)); end = PLAIN_CELL.lastIndex) cells.push(cell);
      if (!text.startsWith('</row>', end)) break;
      this.open('row', { r: row[1] });
      for (const cell of cells) this.addCell(columnOf(cell[1]), cell[4] ?? cell[5] ?? '', cell[3], cell[2]);
      at = end + '</row>'.length;
    }
    return at;
  }

  firstRows(count: number): string[][] {
    return this.rows.slice(0, count).map(({ texts }) => texts);
  }

  /**
   * A spreadsheet that expects the other order takes 11/03 for 3 November, and leaves 13/03 as text. So where all the
   * text dates of a column are past the 12th and none of its date cells is, those have day and month swapped.
   */
  mendSwappedDates(warn: (message: string) => void): void {
    for (const [column, places] of this.dates) {
      if (places.some((row, at) => at % 2 === 0 && +this.rows[row].texts[places[at + 1]].slice(8, 10) > 12)) continue;
      const cells = places.flatMap((row, at) => (at % 2 ? [] : [[this.rows[row].texts, places[at + 1]] as const]));
      const dates = cells.map(([texts, at]) => texts[at]);
      const texts = this.rows.map(({ columns, texts }) => texts[columns.indexOf(column)] ?? '');
      const typed = texts.flatMap((text) => {
        const [all, ...parts] = /^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)\b/.exec(text) ?? [];
        const [month, day] = parts.slice(0, 2).sort((a, b) => +a - +b);
        return all ? { text, day: +day, time: Date.UTC(+parts[2].padStart(4, '20'), +month - 1, +day) } : [];
      });
      if (typed.length === 0 || !typed.every(({ day }) => day > 12)) continue;
      const swapped = dates.map((date) => date.replace(/-(\d\d)-(\d\d)/, '-$2-$1'));
      // A few true dates could be early in their months by chance, but would then lie nearer the others as they are.
      const distance = (all: string[]): number =>
        all.reduce((sum, date) => sum + Math.abs(Date.parse(date.slice(0, 10)) - typed[typed.length >> 1].time), 0);
      if (new Set(dates.map((date) => date.slice(0, 10))).size < 12 && distance(swapped) >= distance(dates)) continue;
      cells.forEach(([texts, at], index) => (texts[at] = swapped[index]));
      warn(
        `A spreadsheet had swapped day and month in ${counted(cells.length, 'date cell')} beside text such as ` +
          `${quoted(typed[0].text)}. They were swapped back.`,
      );
    }
  }

  /** The rows, without the columns that are empty throughout. A merged cell counts for each row that it covers. */
  *batches(): Iterable<Batch> {
    const places = new Map([...this.used].sort((a, b) => a - b).map((column, place) => [column, place]));
    const reaching = new Map<number, { text: string; until: number }>();
    let [batch, done]: [string[][], number] = [[], 0];
    for (const { number, columns, texts } of this.rows) {
      while (++done < number) batch.push(NO_CELLS);
      const row: string[] = Array(places.size).fill('');
      for (const [place, { text, until }] of reaching)
        if (number <= until) row[place] = text;
        else reaching.delete(place);
      columns.forEach((column, at) => {
        row[places.get(column)!] = texts[at];
        const until = this.merges.size > 0 && this.merges.get(`${number} ${column}`);
        if (until) reaching.set(places.get(column)!, { text: texts[at], until });
      });
      if (batch.push(row) < 1000) continue;
      yield { rows: batch };
      batch = [];
    }
    yield { rows: batch };
  }

  private addCell(column: number, value: string, type = 'n', style = '0'): void {
    if (value === '') return;
    const { rows } = this;
    const kind = (type === 'n' && this.styles.kinds[+style]) || 'number';
    let text;
    if (type === 'n') text = detached(numberText(value, kind, this.styles));
    else if (type === 'b') text = `${value === '1' || value === 'true'}`;
    else text = unescaped(type === 's' ? (this.strings[+value] ?? '') : detached(value));
    if (text === '') return;
    if (rows.at(-1)?.number !== this.row) rows.push({ number: this.row, columns: [], texts: [] });
    const { columns, texts } = rows[rows.length - 1];
    if (kind === 'day' || kind === 'moment') {
      if (!this.dates.has(column)) this.dates.set(column, []);
      this.dates.get(column)!.push(rows.length - 1, texts.length);
    }
    this.used.add(column);
    columns.push(column);
    texts.push(text);
  }
}
