// A process owner's questions about public logs, asked through the page alone. pandas gives the answers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropLog, waitForState } from '../support/browser.ts';
import { dataPath, needsData } from '../support/paths.ts';
import { askPython, needsPython } from '../support/python.ts';
import {
  addFilter,
  ask,
  breakdownRows,
  openTab,
  openWorkbench,
  press,
  remains,
  setWorkingHours,
  tableRows,
} from '../support/workbench.ts';

const needs = { skip: needsData.skip || needsPython('pandas').skip };

/** `expected` has figures by the titles of their columns, for each row's name. Rows without cases may be lacking. */
function assertTable(rows, expected, nameOf = (row) => Object.values(row)[0]) {
  const names = rows.filter((row) => row.Cases !== '0' || nameOf(row) in expected).map(nameOf);
  assert.deepEqual(names.toSorted(), Object.keys(expected).sort());
  for (const row of rows)
    for (const [title, figure] of Object.entries(expected[nameOf(row)] ?? {})) {
      const text = row[Object.keys(row).find((column) => column.replace(/ \(.*seconds\)/, '') === title)];
      const isRight =
        figure === null ? text === '' || text === '0' : text !== '' && Math.abs(text - figure) <= 1e-9 * figure;
      assert.ok(isRight, `${nameOf(row)}, ${title}: ${text} is not ${figure}`);
    }
}

async function opened(t, question, path) {
  const page = await openWorkbench(t);
  await dropLog(page, dataPath(path));
  await openTab(page, 'Breakdown');
  return [page, askPython('owners_questions.py', question, dataPath(path))];
}

test('Procure-to-Pay: the monthly trend, and who both released and authorised an invoice', needs, async (t) => {
  const [page, { fourEyes, trend, paidTrend, flow }] = await opened(
    t,
    'purchasing',
    'formats/xes/Procure-to-Pay.xes.gz',
  );
  assertTable(await breakdownRows(page, 'Case duration, by Start month'), trend);

  await press(page, 'Say what ends a case…');
  await page.getByRole('checkbox', { name: 'Pay invoice' }).check();
  await press(page, 'These end a case');
  await page.getByRole('columnheader', { name: 'Still running' }).waitFor();
  assertTable(await breakdownRows(page, 'Start month'), paidTrend);
  assertTable(await tableRows(page, 'Open cases'), flow);

  await addFilter(page, 'One activity followed by another', {
    First: "Release Supplier's Invoice",
    Then: "Authorize Supplier's Invoice payment",
    With: 'the same org:resource',
  });
  await remains(page, '242 of 608 cases');
  await openTab(page, 'Cases');
  assert.deepEqual((await tableRows(page, 'Cases')).map((row) => row.Case).sort(), fourEyes);
});

test(
  'the call centre: the share over eight working hours by product and agent, across a clock change',
  needs,
  async (t) => {
    const [file, zone] = [dataPath('formats/csv/CallcenterExample.csv'), 'Europe/Amsterdam'];
    const expected = askPython('owners_questions.py', 'calls', file, zone);
    const page = await openWorkbench(t);
    await dropLog(page, file, 'mapping');
    await page.getByRole('button', { name: /^Service ID/ }).click();
    await waitForState(page, 'done');
    const report = await openTab(page, 'Import');
    await report.getByText('More options').click();
    await report.getByLabel('Time zone').fill(zone);
    await press(report, 'Read again');
    await page.locator('header', { hasText: zone }).waitFor();

    await openTab(page, 'Breakdown');
    await setWorkingHours(page, { holidays: '2010-04-02, 2010-04-05' });
    await ask(page, { Target: 8, By: 'Product' });
    assertTable(await breakdownRows(page, 'Case duration in working time, by Product'), expected.Product);
    await ask(page, { By: 'Person' });
    assertTable(await breakdownRows(page, 'by Person'), expected.Agent);

    const days = { Mon: false, Tue: false, Wed: false, Thu: false, Fri: false, Sat: true, Sun: true };
    await setWorkingHours(page, { days, hours: ['00:30', '12:00'] });
    await ask(page, { By: 'Product' });
    assertTable(await breakdownRows(page, 'by Product'), expected.nights);
  },
);

test('Helpdesk: rework by activity, the time that it costs, and handovers', needs, async (t) => {
  const [page, { repeat, lost, handovers }] = await opened(t, 'rework', 'logs/helpdesk.xes.gz');
  await press(page, 'Which steps are redone?');
  assertTable(await breakdownRows(page, 'Rework (repeats), by Activity'), repeat);
  await ask(page, { Measure: 'Time lost to rework' });
  assertTable(await breakdownRows(page, 'Time lost to rework, by Activity'), lost);
  await press(page, 'Who hands over to whom?');
  assertTable(
    await breakdownRows(page, 'Waiting time'),
    handovers,
    (row) => `${row['Previous person']} → ${row.Person}`,
  );
});

test('Sepsis: the time from triage to antibiotics by age group', needs, async (t) => {
  const [page, { decades, stages }] = await opened(t, 'antibiotics', 'logs/sepsis.xes.gz');
  await ask(page, {
    Measure: 'Time from one activity to another',
    From: 'ER Sepsis Triage',
    To: 'IV Antibiotics',
    By: 'Age',
  });
  assertTable(await breakdownRows(page, 'Time from ER Sepsis Triage to IV Antibiotics, by Age'), decades);
  await ask(page, { 'By: cut at': '65 80' });
  await page.getByRole('rowheader', { name: 'under 65' }).waitFor();
  assertTable(await breakdownRows(page, 'by Age'), stages);
});
