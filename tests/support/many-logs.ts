// One tab that opens log after log, with cancels in between, and what it holds on to.
import { giveFiles, waitForState } from './page.ts';
import { pressDuringCall } from './worker-calls.ts';

export const LOGS_PER_ROUND = 5;

/** Opens five logs, and ends as every round does: on `small`, mined and with every tab visited. */
export async function openRound(page, small, large) {
  const element = page.locator('traceflock-miner');
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click();
  async function open(log) {
    await element.evaluate((element) => {
      element.pastReading = (async () => {
        for (let before, state; before !== 'reading';) {
          before = state;
          await new Promise((resolve) => element.addEventListener('traceflock-state', resolve, { once: true }));
          state = element.dataset.state;
        }
      })();
    });
    await giveFiles(page, log);
    await element.evaluate((element) => element.pastReading);
  }
  async function openAndStop(log) {
    await open(log);
    await element.evaluate((element) => element.stop());
    await waitForState(page, 'done');
  }

  // This one gives way in the midst of its search.
  await open(large);

  await openAndStop(large);
  await pressDuringCall(page, 'align', 'Cancel');
  await tab('Conformance');
  await page.getByText('The check was cancelled.').waitFor();

  await pressDuringCall(page, 'openLog', 'Cancel');
  await open(large);

  // And this one in the midst of its check.
  await openAndStop(large);
  await tab('Conformance');

  await open(small);
  await waitForState(page, 'done');
  for (const button of await page.getByRole('tab').all()) {
    await button.click();
    await page.getByRole('tabpanel').locator('tbody tr, [data-node], dd').first().waitFor();
  }
  await tab('Conformance');
  for (const part of ['[data-node]', '.alignment']) await page.locator(`.conformance ${part}`).first().waitFor();
}

/** What the page's own thread holds once garbage is collected, and its workers. */
export async function holdings(page) {
  const tools = await page.context().newCDPSession(page);
  // The second collection takes what the first one's finalisers let go.
  for (let pass = 0; pass < 2; pass++) await tools.send('HeapProfiler.collectGarbage');
  const { usedSize: heap } = await tools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners: listeners } = await tools.send('Memory.getDOMCounters');
  await tools.detach();
  return { heap, nodes, listeners, workers: page.workers() };
}
