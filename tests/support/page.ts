// Giving the page files, and waiting for it. The benchmarks use this too.
import assert from 'node:assert/strict';

/** Waits for the element to reach `state`, and fails with its message if it reports an error instead. */
export async function waitForState(page, state) {
  const element = page.locator(`traceflock-miner:is([data-state=${state}], [data-state=error])`).first();
  const reached = await element.getAttribute('data-state');
  if (reached !== state) assert.fail(await element.getByRole('alert').innerText());
}

export const modelOf = (page) => page.locator('traceflock-miner').evaluate((element) => element.model);

export const giveFiles = (page, files) => page.locator('input[type=file]').first().setInputFiles(files);

/** Gives the page a log: a path, or `{ name, mimeType, buffer }`. */
export async function dropLog(page, file, state = 'done') {
  await giveFiles(page, file);
  await waitForState(page, state);
}
