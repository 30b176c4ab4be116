import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { traceflock, traceflockJson } from '../support/command.ts';
import { csvOf } from '../support/logs.ts';
import { deadlocking, ordering, orders } from '../support/nets.ts';
import { temporaryFolder } from '../support/paths.ts';

const folder = temporaryFolder();
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const [log, model] = [file('orders.csv', csvOf(orders)), file('ordering.pnml', ordering)];

test('check prints its figures as JSON and writes the deviating cases', () => {
  const out = join(folder, 'deviations.csv');
  const { cost, sound, precision, fitness, fScore, milliseconds } = traceflockJson('check', log, model, '--out', out);
  assert.deepEqual([cost, sound, precision, fScore], [9, true, 1, (2 * fitness) / (1 + fitness)]);
  assert.deepEqual(Object.keys(milliseconds), ['read', 'align']);
  assert.equal(readFileSync(out, 'utf8').trim().split('\n').length, 8);
});

test('check ranks the deviations for a reader', () => {
  assert.match(traceflock('check', log, model).stdout, /Deviating cases +7 of 12[^]*3 +25% +skipped +Approve/);
});

test('a net that cannot finish gets an answer, with the reason', () => {
  const { status, stdout, stderr } = traceflock('check', log, file('stuck.pnml', deadlocking));
  assert.equal(status, 0);
  assert.match(stdout, /Sound +no\. It can deadlock/);
  assert.match(stderr, /No run of the model reaches its final marking/);
});

test('a wrong file is named as such, and no input is overwritten', () => {
  for (const [args, message] of [
    [[log, file('empty.pnml', '')], /empty.pnml is empty/],
    [[log, file('cut.pnml', ordering.slice(0, 90))], /cut off/],
    [[model, log], /orders.csv is neither PNML nor a model/],
    [[log, model, '--out', log], /would overwrite/],
  ]) {
    const { status, stderr } = traceflock('check', ...args);
    assert.notEqual(status, 0);
    assert.match(stderr, message);
  }
});
