import { availableParallelism } from 'node:os';
import { logName, logsIn, table, timed } from '../measure.ts';

export const about = '[LOG ...]: how much faster the default search gets with more workers (default: bpic2012)';

export async function run(args) {
  const { mine, read } = await import('traceflock');
  const counts = [1, 2, 4, 8].filter((count) => count <= Math.max(2, availableParallelism()));
  const logs = logsIn(args, 'logs/bpic2012.xes.gz');
  const row = table('log', 'workers', 'mine s', 'speed-up', 'same models');
  for (const path of logs) {
    const log = await read(path, { lifecycle: 'all' });
    let alone;
    for (const workers of counts) {
      const [mined, seconds] = await timed(() => mine(log, { workers }));
      alone ??= { seconds, models: JSON.stringify(mined) };
      const same = JSON.stringify(mined) === alone.models;
      row(logName(path), workers, seconds.toFixed(2), (alone.seconds / seconds).toFixed(2), same ? 'yes' : 'NO');
    }
    log.close();
  }
}
