import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { temporaryFolder } from '../../support/paths.ts';
import { askPeer, logName } from '../measure.ts';
import { measureDoor } from '../sweep/cells.ts';
import { INPUTS, prepareInput, SCALABLE } from '../sweep/inputs.ts';
import { printPeers, printRanking, printTables, SMALLER } from '../sweep/report.ts';

export const about =
  '[--door A,B] [--input A,B] [--feature PATTERN] [--effort X] [--limit SECONDS] [--seed N] [--cpu] [--alone]: ' +
  'every feature through every door, with the gaps ranked';

const DOORS = ['library', 'command', 'page', 'element'];

function doorsOf({ door, cpu }) {
  const possible = cpu ? ['library'] : DOORS;
  const doors = door?.split(',') ?? possible;
  if (doors.some((name) => !possible.includes(name))) throw new Error(`--door takes: ${possible.join(', ')}.`);
  return doors;
}

function peersOn(input, { folder, feature }) {
  const peers = askPeer('sweep/peers.py', { ...input, folder, feature });
  if (!peers) console.log('The peers are skipped: install pm4py and r4pm[polars], and set PYTHON.\n');
  return peers;
}

export async function run(args) {
  const text = (fallback) => ({ type: 'string', ...(fallback !== undefined && { default: fallback }) });
  const settings = { feature: text(''), effort: text('0.1'), limit: text('60'), seed: text('1') };
  const switches = { cpu: { type: 'boolean' }, alone: { type: 'boolean' } };
  const { values } = parseArgs({ args, options: { door: text(), input: text(), ...settings, ...switches } });
  const [effort, limit, seed] = [values.effort, values.limit, values.seed].map(Number);
  const doors = doorsOf(values);
  const job = {
    folder: join(temporaryFolder(), 'input'),
    feature: values.feature,
    cpu: values.cpu,
    effort,
    limit,
    seed,
  };
  function prepare(name, scale) {
    rmSync(job.folder, { recursive: true, force: true });
    mkdirSync(job.folder);
    return prepareInput(name, { ...job, scale });
  }

  const [results, started] = [[], performance.now()];
  for (const name of values.input?.split(',') ?? INPUTS) {
    // All doors share the engine, so its growth and the peers are measured through the library alone.
    const inLibrary = doors.includes('library');
    const smaller =
      inLibrary &&
      SCALABLE.includes(name) &&
      (await measureDoor({ ...job, door: 'library', input: prepare(name, SMALLER) }));
    const input = prepare(name, 1);
    if (!input) {
      console.log('The real log is skipped: the public data is absent; set TRACEFLOCK_DATA.\n');
      continue;
    }
    const peers = inLibrary && ['real', 'large'].includes(name) && !values.alone && peersOn(input, job);
    for (const door of doors) {
      console.error(`${name}, through the ${door}`);
      for (const [feature, cell] of await measureDoor({ ...job, door, input })) {
        const beside = door === 'library' && { smaller: smaller?.get?.(feature)?.seconds, peer: peers?.[feature] };
        results.push({ door, input: logName(name), feature, ...cell, ...beside });
      }
    }
  }
  if (results.length === 0) throw new Error('Nothing was measured. docs/speed.md names the features.');
  printTables(results);
  printPeers(results);
  printRanking(results);
  console.error(`\nThe sweep took ${((performance.now() - started) / 60_000).toFixed(1)} minutes.`);
  if (results.some(({ error }) => error)) process.exitCode = 1;
}
