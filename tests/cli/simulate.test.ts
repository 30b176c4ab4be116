import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { traceflock, traceflockJson } from '../support/command.ts';
import { deadlocking, ordering, pnmlOf } from '../support/nets.ts';
import { temporaryFolder } from '../support/paths.ts';

const folder = temporaryFolder();
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const sequence = file('sequence.pnml', ordering);
const parallel = file(
  'parallel.pnml',
  pnmlOf(['Order', 'i', 'pq'], ['Approve', 'p', 'r'], ['Pay', 'q', 's'], ['Ship', 'rs', 'o']),
);

test('simulate writes the same cases for the same seed, to a file or to standard output', () => {
  const [csv, xes] = [join(folder, 'log.csv'), join(folder, 'log.xes')];
  const options = ['--cases', '200', '--noise', '0.25', '--seed', '7'];
  for (const out of [csv, xes]) assert.equal(traceflock('simulate', sequence, ...options, '--out', out).status, 0);
  assert.equal(traceflock('simulate', sequence, ...options).stdout, readFileSync(csv, 'utf8'));
  assert.notEqual(traceflock('simulate', sequence, ...options.with(-1, '8')).stdout, readFileSync(csv, 'utf8'));
  const logIn = (path) => ({ ...traceflockJson('inspect', path), read: undefined });
  assert.deepEqual(logIn(xes), logIn(csv));
  const { cases, deviatingCases } = traceflockJson('check', csv, sequence);
  assert.ok(cases === 200 && deviatingCases > 35 && deviatingCases < 65, `${deviatingCases} of ${cases}`);
});

test('simulate names the cause, and writes nothing, if it cannot give the log that was asked for', () => {
  const out = join(folder, 'refused.csv');
  for (const [args, status, cause] of [
    [[file('stuck.pnml', deadlocking)], 1, /not sound.*deadlock: after "Order"/],
    [[file('optional.pnml', pnmlOf(['Order', 'i', 'o'], [null, 'i', 'o']))], 1, /without events.*\.xes/],
    [[sequence, '--noise', '10'], 2, /--noise takes a share from 0 to 1/],
    [[sequence, '--cases', '0'], 2, /--cases takes/],
  ]) {
    const result = traceflock('simulate', ...args, '--out', out);
    assert.match(result.stderr, cause);
    assert.deepEqual([result.status, existsSync(out)], [status, false]);
  }
});

test('compare gives the figures on a log, and a trace that tells the models apart', () => {
  const log = file('traces.txt', '<Order, Approve, Pay, Ship>');
  const { fScore, ...compared } = traceflockJson('compare', sequence, parallel, log);
  assert.deepEqual(compared, {
    behaviouralPrecision: 7 / 8,
    behaviouralRecall: 1,
    structuralPrecision: 2 / 4,
    structuralRecall: 2 / 3,
    sameLanguage: false,
    difference: { trace: ['Order', 'Pay', 'Approve', 'Ship'], onlyIn: 'mined' },
    warnings: [],
  });
  assert.equal(fScore.toFixed(6), (7 / 15 + 2 / 7).toFixed(6));
  assert.match(traceflock('compare', parallel, sequence).stdout, /Only \S+parallel.pnml allows Order → Pay → Approve/);
  assert.match(traceflock('compare', sequence, file('cut.pnml', '<pnml>')).stderr, /The mined model cannot be read/);
});
