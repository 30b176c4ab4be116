// The sweep's tables, and its ranking of the gaps.
import { table } from '../measure.ts';

/** The share of its full size that a generated input is also measured at. */
export const SMALLER = 1 / 4;
/** Below this many seconds nobody waits, and a ratio is mostly noise. */
const FELT = 0.25;
/** A main-thread task of this many seconds is a visible stall. */
const STALL = 0.2;
const RANKED = 15;

const spelt = (seconds) => seconds.toFixed(seconds < 10 ? 2 : 1);

const shown = ({ error, refused, seconds }) => (error ? 'failed' : refused ? 'refused' : spelt(seconds));

/** `results` holds `{ door, input, feature }`, with `seconds` or `error`, and perhaps `smaller`, `peer` and `blocked`. */
export function printTables(results) {
  const distinct = (rows, key) => [...new Set(rows.map((row) => row[key]))];
  for (const door of distinct(results, 'door')) {
    const rows = results.filter((result) => result.door === door);
    const inputs = distinct(rows, 'input');
    console.log(`### The ${door}\n`);
    const row = table('Seconds'.padEnd(26), ...inputs);
    for (const feature of distinct(rows, 'feature')) {
      const cells = inputs.map((input) => rows.find((cell) => cell.input === input && cell.feature === feature));
      row(feature, ...cells.map((cell) => (cell ? shown(cell) : '–')));
    }
    console.log();
  }
}

/** The ways in which one cell falls short, each with how many times. */
function gapsOf({ seconds, error, smaller, peer, blocked }) {
  if (error) return [[Infinity, error]];
  return [
    seconds > FELT && peer && [seconds / peer.seconds, `${peer.name} takes ${spelt(peer.seconds)} s`],
    seconds > FELT && smaller && [(seconds * SMALLER) / smaller, `a quarter of the input takes ${spelt(smaller)} s`],
    blocked && [blocked / STALL, `the page stalls for ${spelt(blocked)} s`],
  ].filter((gap) => gap && gap[0] > 1);
}

export function printRanking(results) {
  const gaps = results.flatMap((result) => gapsOf(result).map(([times, why]) => ({ ...result, times, why })));
  console.log(
    `### Gaps\n\n${gaps.length} in ${results.length} cells${gaps.length > 0 ? ', the widest first:\n' : '.'}`,
  );
  if (gaps.length === 0) return;
  const row = table('Feature'.padEnd(26), 'Door'.padEnd(7), 'Input'.padEnd(8), 'Seconds', 'Gap', 'Measured against');
  for (const { feature, door, input, seconds, error, times, why } of gaps
    .sort((a, b) => b.times - a.times)
    .slice(0, RANKED))
    row(feature, door, input, ...(error ? ['–', '–'] : [spelt(seconds), times.toFixed(1)]), why);
}

export function printPeers(results) {
  const compared = results.filter(({ peer, error }) => peer && !error);
  if (compared.length === 0) return;
  console.log('### Beside the peers\n');
  const row = table('Feature'.padEnd(26), 'Input', 'Peer'.padEnd(7), 'Its seconds', 'Its time / ours');
  for (const { feature, input, seconds, peer } of compared)
    row(feature, input, peer.name, spelt(peer.seconds), (peer.seconds / seconds).toFixed(1));
  console.log();
}
