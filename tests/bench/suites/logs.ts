import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { logName, logsIn, table } from '../measure.ts';

export const about = '[FOLDER or LOG ...] [--miner NAME]: time, peak memory and quality of a default run on each log';

export function run(args) {
  const options = { miner: { type: 'string', default: 'swarm' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const logs = logsIn(positionals);
  const quality =
    values.miner === 'skeletal'
      ? ['bits per trace', 'states', 'arcs']
      : ['fitness', 'precision', 'F-score', 'Petri arcs'];
  const row = table('log', 'events', 'read s', 'first model s', 'mine s', 'peak MB', ...quality);
  for (const path of logs) {
    const script = fileURLToPath(new URL('../one-log.js', import.meta.url));
    const { status, stdout, stderr } = spawnSync(process.execPath, [script, path, values.miner], {
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    if (status !== 0) {
      row(logName(path), `failed: ${/^\w*Error: (.*)/m.exec(stderr)?.[1] ?? stderr}`);
      process.exitCode = 1;
      continue;
    }
    const { events, seconds, megabytes, model } = JSON.parse(stdout);
    const figures =
      model.kind === 'net'
        ? [
            ...[model.fitness, model.precision, model.fScore].map((score) => score?.toFixed(4) ?? 'unsound'),
            model.petriArcs,
          ]
        : [model.bitsPerTrace.toFixed(2), model.states.length, model.arcs.length];
    row(
      logName(path),
      events,
      ...Object.values(seconds).map((time) => time.toFixed(2)),
      megabytes.toFixed(0),
      ...figures,
    );
  }
}
