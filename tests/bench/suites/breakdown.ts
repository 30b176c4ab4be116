import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { analyse, read } from 'traceflock';
import { temporaryFolder } from '../../support/paths.ts';
import { activityName } from '../generated-log.ts';
import { askPeer, table, timed } from '../measure.ts';
import { prepareInput } from '../sweep/inputs.ts';

export const about = '[--input crowd] [--alone]: breakdowns of 2.6 million rows, each beside pandas and checked by it';

const calendar = { days: [1, 2, 3, 4, 5], hours: ['09:00', '17:00'], holidays: ['2011-12-26', '2012-01-02'] };
const between = { first: activityName(0), then: activityName(23) };

/** breakdown_peer.py has the same under these names. */
const QUERIES = {
  'duration by month': { by: { start: 'month' } },
  'duration by person': { by: 'resource' },
  'duration by variant': { by: 'variant' },
  'A to B by amount': { by: { ranges: { attribute: 'AMOUNT_REQ', bounds: [5e4, 1e5, 2e5] } }, measure: { between } },
  'waiting by activity': { by: 'activity', measure: 'waiting' },
  'waiting by handover': { by: 'handedBy', across: 'resource', measure: 'waiting' },
  'rework time by week': { by: { start: 'week' }, measure: 'reworkTime' },
  'rework by activity': { by: 'activity', measure: 'rework' },
  'handovers by weekday': { by: { start: 'weekday' }, measure: 'handovers' },
  'who does what': { by: 'resource', across: 'activity', measure: 'events' },
};
const isTimed = ({ measure }) => !['rework', 'handovers', 'events'].includes(measure);

/** With 50,000 people there are millions of rows, of which the page takes this many. */
const MOST_ROWS = 50_000;

export async function run(args) {
  const options = { input: { type: 'string', default: 'large' }, alone: { type: 'boolean' } };
  const { values } = parseArgs({ args, options });
  const { log: path } = prepareInput(values.input, { folder: temporaryFolder(), seed: 1 });
  const log = await read(path, { lifecycle: 'all' });
  const workbench = analyse(log);
  const results = [];
  for (const isWorking of [false, true]) {
    await workbench.calendar(isWorking ? calendar : null);
    for (const [name, query] of Object.entries(QUERIES).filter(([, query]) => !isWorking || isTimed(query))) {
      // As between two clicks, so that no query pays for collecting the rows of the one before.
      await setTimeout(500);
      const before = process.cpuUsage();
      const [{ rows, total }, seconds] = await timed(() => workbench.breakdown({ ...query, count: MOST_ROWS }));
      const { user, system } = process.cpuUsage(before);
      const medians = rows.length === total && rows.reduce((sum, { median }) => sum + median, 0);
      results.push({ name, isWorking, seconds, cpu: (user + system) / 1e6, total, medians });
    }
  }
  log.close();

  // Case ids are text, as in the sweep. These happen to be digits, and pandas is faster if it takes them as integers.
  const job = { log: path, calendar, between, results };
  const peers = values.alone ? [] : ['str', 'int'].map((ids) => askPeer('breakdown_peer.py', { ...job, ids }));
  const row = table(
    'breakdown',
    'calendar',
    'rows',
    'seconds',
    'CPU s',
    'pandas s',
    'pandas / ours',
    'with integer ids',
  );
  results.forEach(({ name, isWorking, seconds, cpu, total, medians }, index) => {
    const answers = peers.flatMap((peer) => peer?.[index] ?? []);
    const beside = [
      answers[0]?.seconds.toFixed(2) ?? '',
      ...answers.map((peer) => (peer.seconds / seconds).toFixed(1)),
    ];
    row(name, isWorking ? 'yes' : 'no', total, seconds.toFixed(3), cpu.toFixed(3), ...beside);
    for (const peer of medians === false ? [] : answers)
      assert.ok(Math.abs(peer.medians - medians) <= 1e-9 * medians, `${name}: ${medians} is not ${peer.medians}`);
  });
}
