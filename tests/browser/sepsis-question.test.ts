import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatDuration } from '../../www/src/format.ts';
import { dropLog } from '../support/browser.ts';
import { dataPath, needsData } from '../support/paths.ts';
import { askPython, needsPython } from '../support/python.ts';
import { addFilter, download, openTab, openWorkbench, remains, tableRows } from '../support/workbench.ts';

const needs = { skip: needsData.skip || needsPython('pandas').skip };
const assertClose = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-6, `${found} is not ${expected}`);
const byColumn = (rows, key, value) => Object.fromEntries(rows.map((row) => [row[key], Number(row[value])]));

test('who waits over an hour for antibiotics, by what path, and how they differ: as pandas says', needs, async (t) => {
  const file = dataPath('logs/sepsis.xes.gz');
  const { waits, wait, late, rest, inTime } = askPython('sepsis_question.py', file);
  const page = await openWorkbench(t);
  await dropLog(page, file);
  const order = { First: 'ER Sepsis Triage', Then: 'IV Antibiotics' };
  await addFilter(page, 'One activity followed by another', { ...order, 'After more than': 1 });
  await remains(page, `${late.cases} of 1,050 cases (46%) · ${late.events.toLocaleString('en-US')} events`);

  await openTab(page, 'Cases');
  assert.deepEqual(byColumn(await tableRows(page, 'Cases'), 'Case', 'Wait (seconds)'), waits);

  const variants = await openTab(page, 'Variants');
  assert.deepEqual(byColumn(await tableRows(page, 'Variants'), 'Activities', 'Cases'), late.variants);
  await variants.getByText('variant 1 is lit').waitFor();

  const compare = await openTab(page, 'Compare');
  const differences = await tableRows(page, 'Differences');
  const checked = differences.filter((row) => row.Difference in late.features);
  assert.ok(checked.length >= 3);
  for (const row of checked) {
    assertClose(row.Selected, late.features[row.Difference]);
    assertClose(row.Rest, rest.features[row.Difference]);
  }
  const durations = [late, rest].map(({ duration }) => formatDuration(1000 * duration));
  assert.deepEqual(
    await compare
      .getByRole('row', { name: /^Median [\d.]+ \w+ [\d.]+ \w+$/ })
      .getByRole('cell')
      .allInnerTexts(),
    durations,
  );
  await compare.getByText('Cases, selected').waitFor();
  assert.match(`${await download(page, 'Export', 'Picture (SVG)')}`, /\d+% vs \d+%/);
  assert.equal((await download(page, 'Export', 'Picture (PNG)')).toString('latin1', 1, 4), 'PNG');
  await compare.getByLabel('The rest').selectOption('Against those with another wait');
  await compare.getByRole('row', { name: `Cases ${late.cases} ${inTime}` }).waitFor();

  // With only these two activities left, the map has one arc, whose times are the waits.
  await addFilter(page, 'Hide activities', { [order.First]: true, [order.Then]: true }, 'Hide the others');
  await remains(page, `${2 * late.cases} events`);
  await openTab(page, 'Time');
  const [arc] = await tableRows(page, 'Bottlenecks');
  assert.equal(arc.Where, 'ER Sepsis Triage → IV Antibiotics');
  assertClose(arc['Median (seconds)'], wait.median);
  assertClose(arc['Mean (seconds)'], wait.mean);
  assertClose(arc['90th percentile (seconds)'], wait.p90);
});
