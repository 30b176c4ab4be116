// What the command prints. Results go to standard output, and all else to standard error.

/** A log's text must not be able to steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '\ufffd');

export const print = (text: string): void => console.log(printable(text));

export const printJson = (value: unknown): void => console.log(JSON.stringify(value));

export function warn(text: string): void {
  clearProgress();
  console.error(printable(text));
}

/** Prints names and values in two columns, leaving out the rows without a value. */
export function printTable(rows: [name: string, value: string | undefined | false][]): void {
  const shown = rows.filter(([, value]) => value);
  const width = Math.max(...shown.map(([name]) => name.length));
  print(shown.map(([name, value]) => `${name.padEnd(width)}  ${value}`).join('\n'));
}

/** Prints rows in columns, of which the first `texts` are flush left and the others flush right. */
export function printColumns(rows: string[][], texts: number): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const cell = (text: string, column: number) =>
    text.replaceAll('\n', ' ')[column < texts ? 'padEnd' : 'padStart'](widths[column]);
  print(rows.map((row) => row.map(cell).join('  ')).join('\n'));
}

let shownAt = 0;

/** Rewrites one line, if standard error is a terminal. */
export function showProgress(action: string, fraction: number, detail = ''): void {
  if (!process.stderr.isTTY || performance.now() - shownAt < 80) return;
  shownAt = performance.now();
  const bar = '█'.repeat(Math.round(20 * Math.min(1, fraction || 0))).padEnd(20, '░');
  process.stderr.write(`\r${`${action} ${bar} ${detail}`.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
}

export function clearProgress(): void {
  if (shownAt) process.stderr.write('\r\x1b[K');
  shownAt = 0;
}
