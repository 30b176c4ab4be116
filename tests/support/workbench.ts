// What an analyst does on the page.
import Papa from 'papaparse';
import { readFileSync } from 'node:fs';
import { openPage, waitForState } from './browser.ts';

/** The page with a short search. */
export async function openWorkbench(t, { effort = 0.03, ...options } = {}) {
  const page = await openPage(t, undefined, options);
  await page.locator('traceflock-miner').evaluate((element, effort) => element.setAttribute('effort', effort), effort);
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** The tab that each view lies under. */
const UNDER = {
  Time: 'Map',
  People: 'Map',
  Replay: 'Model',
  Variants: 'Cases',
  Why: 'Breakdown',
  Surprises: 'Conformance',
};

/** Opens a tab, or a view under one. */
export async function openTab(page, name, tab = UNDER[name] ?? name) {
  if (name === 'Import') await press(page, 'Import report');
  else await page.getByRole('tab', { name: tab, exact: true }).click();
  if (tab !== name) await press(page.getByRole('group', { name: 'Views of this tab' }), name);
  return page.getByRole('tabpanel', { name, exact: true });
}

/** Waits until the filter bar says `text`, and the model is mined. */
export async function remains(page, text) {
  await page.locator('.remains', { hasText: text }).waitFor();
  await waitForState(page, 'done');
}

export const filterTexts = (page) => page.locator('.filters li > span').allInnerTexts();

/** Fills in the dialog's fields by their labels: `true` ticks one. */
export async function addFilter(page, kind, fields, verb = 'Keep these cases') {
  await press(page, 'Add a filter');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Kind of filter').selectOption(kind);
  for (const [label, value] of Object.entries(fields)) {
    const list = dialog.getByRole('combobox', { name: label, exact: true });
    if (value === true) await dialog.getByRole('checkbox', { name: label }).check();
    else if (await list.count()) await list.selectOption(value);
    else await dialog.getByLabel(label, { exact: true }).fill(`${value}`);
  }
  await press(dialog, verb);
}

/** Presses buttons, and returns the file that they save. */
export async function download(page, ...buttons) {
  const saving = page.waitForEvent('download');
  for (const name of buttons) await press(page, name);
  return readFileSync(await (await saving).path());
}

export const tableRows = async (page, name) =>
  Papa.parse(`${await download(page, `${name} as CSV`)}`, { header: true, skipEmptyLines: true }).data;

/** Sets the open tab's controls by their labels, one after the other. */
export async function ask(page, controls) {
  const tab = page.getByRole('tabpanel');
  for (const [name, value] of Object.entries(controls)) {
    const control = tab.locator(`:is(select, input)[aria-label="${name}"]`);
    const element = await control.elementHandle();
    if (await control.evaluate(({ tagName }) => tagName === 'INPUT')) {
      await control.fill(`${value}`).then(() => control.press('Enter'));
      continue;
    }
    await control.selectOption({ label: value });
    // The controls are made anew from the question, once that has changed.
    await element.waitForElementState('hidden');
  }
}

/** The Breakdown tab's table, once it has the answer whose heading matches. */
export async function breakdownRows(page, heading) {
  await page.locator('[aria-busy=false]').getByRole('heading', { name: heading }).waitFor();
  return tableRows(page, 'Breakdown');
}

export async function setWorkingHours(page, { days = {}, hours, holidays = '' } = {}) {
  await page.getByRole('button', { name: /around the clock|Working time/ }).click();
  for (const [day, isWorked] of Object.entries(days))
    await page.getByRole('checkbox', { name: day }).setChecked(isWorked);
  if (hours) await page.getByLabel('Work begins').fill(hours[0]);
  if (hours) await page.getByLabel('Work ends').fill(hours[1]);
  await page.getByLabel('Holidays').fill(holidays);
  await press(page, 'Count working time');
  await page.getByRole('button', { name: new RegExp(`Working time: .*${hours?.[0] ?? ''}`) }).waitFor();
}
