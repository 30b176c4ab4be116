import { basename } from 'node:path';
import { traceflockJson } from '../../support/command.ts';
import { knownCosts } from '../../support/pairs.ts';
import { dataPath } from '../../support/paths.ts';
import { askPeer, median, table, timed } from '../measure.ts';

export const about = '[NAME ...] [--alone]: alignment on one thread, beside Rust4PM and Ebi unless alone';

const RUNS = 41;
/** Below this, a peer's time is mostly that of its Python binding. */
const SLOW_MILLISECONDS = 50;

/** The peer's result, null if it is not installed, or `over` its limit. */
function peer(name, job) {
  const answer = askPeer('align_peers.py', job, name);
  return answer === 'timed out' ? { over: 1000 * job.limitSeconds } : answer;
}

const shown = (result) => (result?.over ? `> ${result.over.toFixed(0)}` : (result?.milliseconds.toFixed(1) ?? '–'));

export async function run(args) {
  const { check, read } = await import('traceflock');
  const names = args.filter((arg) => arg !== '--alone');
  const large = { log: dataPath('synthetic/a42f0n10.xes.gz'), model: dataPath('synthetic/a42.pnml') };
  const pairs = [...knownCosts(), large].filter(({ model }) => !names.length || names.some((n) => model.includes(n)));
  const row = table(
    'model                 ',
    'cost',
    'align ms',
    'first ms',
    'whole ms',
    'Rust4PM ms',
    'Ebi ms  ',
    'speed-up',
  );
  const speedUps = [];
  const missing = new Set();
  for (const pair of pairs) {
    const log = await read(pair.log, { lifecycle: 'all' });
    const runs = [];
    while (runs.length < RUNS && runs.reduce((sum, [, seconds]) => sum + seconds, 0) < 1)
      runs.push(await timed(() => check(log, pair.model, { workers: 1 })));
    const variants = (await log.inspect()).variants.map((variant) => variant.activities);
    log.close();
    const [[{ cost }]] = runs;
    const align = median(runs.map(([checked]) => checked.milliseconds.align));
    const whole = 1000 * median(runs.map(([, seconds]) => seconds));
    const first = traceflockJson('check', pair.log, pair.model, '--lifecycle', 'all', '--workers', '1').milliseconds
      .align;

    const compared = pair !== large && !args.includes('--alone');
    const r4pm = compared ? peer('r4pm', { ...pair, limitSeconds: 120 }) : undefined;
    // Only the faster peer counts, so the second is stopped once it has lost.
    const limitSeconds = Math.max(2, (r4pm?.milliseconds ?? 120_000) / 1000);
    const ebi = compared ? peer('ebi', { ...pair, variants, limitSeconds }) : undefined;
    for (const [name, result] of Object.entries({ r4pm, 'ebi-pm': ebi })) if (result === null) missing.add(name);
    for (const other of [pair.cost, r4pm?.cost])
      if (other !== undefined && other !== cost)
        throw new Error(`${pair.model} costs ${cost}, and ${other} elsewhere.`);

    const best = Math.min(r4pm?.milliseconds ?? Infinity, ebi?.milliseconds ?? Infinity);
    if (best > SLOW_MILLISECONDS && best < Infinity) speedUps.push({ warm: best / align, first: best / first });
    const times = [align.toFixed(2), first.toFixed(1), whole.toFixed(1), shown(r4pm), shown(ebi)];
    row(basename(pair.model, '.pnml'), cost, ...times, best < Infinity ? (best / align).toFixed(0) : '–');
  }
  if (missing.size > 0)
    console.log(`\nSkipped, as Python lacks them: ${[...missing].join(', ')}. PYTHON names the interpreter.`);
  if (speedUps.length === 0) return;
  console.log(`\nOver the ${speedUps.length} pairs on which the faster peer takes more than ${SLOW_MILLISECONDS} ms:`);
  for (const [title, key] of [
    ['align', 'warm'],
    ['first', 'first'],
  ]) {
    const values = speedUps.map((speedUp) => speedUp[key]);
    const mean = Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
    console.log(
      `${title}: ${mean.toFixed(0)} times as fast as a geometric mean, and ${Math.min(...values).toFixed(0)} times at least`,
    );
  }
}
