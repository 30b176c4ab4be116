import assert from 'node:assert/strict';
import { test } from 'node:test';
import { csvOf, diamond, tangled, upload } from '../support/logs.ts';
import { holdings, openRound } from '../support/many-logs.ts';
import { openWorkbench } from '../support/workbench.ts';

test('logs opened one after another, with cancels in between, leave nothing behind', async (t) => {
  const page = await openWorkbench(t);
  const [small, large] = [upload('small.csv', csvOf(diamond)), upload('large.csv', csvOf(tangled(400)))];
  const after = [];
  for (let round = 0; round < 4; round++) {
    await openRound(page, small, large);
    after.push(await holdings(page));
  }
  const first = after[1];
  let last = after.at(-1);
  // Layouts under way and workers that have just ended still have listeners, but unlike a leak's, theirs go.
  for (let tries = 0; tries < 40 && last.listeners >= first.listeners + 10; tries++) {
    await page.waitForTimeout(250);
    last = await holdings(page);
  }
  // Ten logs lie between them.
  assert.ok(last.nodes < first.nodes + 10, `Nodes grew from ${first.nodes} to ${last.nodes}.`);
  assert.ok(last.listeners < first.listeners + 10, `Listeners grew from ${first.listeners} to ${last.listeners}.`);
  assert.ok(last.heap < 1.15 * first.heap, `The heap grew from ${first.heap} to ${last.heap} bytes.`);
  assert.ok(last.workers.length <= (await page.evaluate(() => navigator.hardwareConcurrency)) + 2);
  // A wasm memory never shrinks, so no worker of an earlier log may live on.
  assert.ok(!last.workers.some((worker) => first.workers.includes(worker)));
});
