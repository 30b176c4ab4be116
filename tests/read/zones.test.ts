import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { formatTime } from '../../www/src/format.ts';
import { dataPath, needsData } from '../support/paths.ts';
import { lines, read, readRows, readWhole, refused } from '../support/reading.ts';

const oneCase = (...times) => lines('case,activity,time', ...times.map((time, at) => `1,e${at},${time}`));
const clockIn = (timeZone, time) => new Date(time).toLocaleString('sv-SE', { timeZone });

test('times are read and shown as Intl has them, in any zone and around its clock changes', () => {
  const zone = fc.constantFrom(
    'Europe/Berlin',
    'America/St_Johns',
    'Australia/Lord_Howe',
    'Asia/Kathmandu',
    'America/Santiago',
  );
  const day = fc.constantFrom('03-10', '03-30', '04-06', '09-07', '10-05', '10-26', '11-02', '07-01');
  const property = fc.asyncProperty(zone, day, fc.integer({ min: 0, max: 19 }), async (timeZone, day, minute) => {
    const times = Array.from({ length: 150 }, (_, at) => Date.parse(`2024-${day}`) + (minute + 20 * at) * 60_000);
    const clocks = times.map((time) => clockIn(timeZone, time));
    const { report, cases } = await readWhole(oneCase(...clocks), { timeZone });
    assert.deepEqual(
      cases[0].events.map(({ end }) => end),
      times,
    );
    assert.deepEqual(
      times.map((time) => formatTime(time, report.zone)),
      clocks,
    );
  });
  return fc.assert(property, { seed: 16, numRuns: 60 });
});

test('a zone moves only the times that have no offset', async () => {
  const rows = await readRows(oneCase('2024-01-01 09:00', '2024-01-01T09:00:00Z', '1704099600'), { timeZone: 'UTC+2' });
  assert.deepEqual(
    rows.map(({ time }) => new Date(time / 1000).getUTCHours()),
    [7, 9, 9],
  );
  await refused(oneCase('2024-01-01'), /"Europe\/Berln" is not a time zone/, 'timeZone', { timeZone: 'Europe/Berln' });
});

test('a log that carries offsets is shown in its own, or in the commonest if they are of several places', async () => {
  const seasons = ['2024-01-01 00:00:00+01:00', '2024-07-01 00:00:00+02:00', '2024-12-01 00:00:00+01:00'];
  const { zone, summary } = await read(oneCase(...seasons));
  assert.deepEqual(
    seasons.map((time) => formatTime(Date.parse(time), zone)),
    seasons.map((time) => time.slice(0, 19)),
  );
  assert.match(summary, /Zone: UTC\+01:00\/\+02:00 · 2024-01-01 to 2024-12-01$/);
  const places = ['2024-01-01 09:00-05:00', '2024-01-02 09:00+09:00', '2024-01-03 09:00-05:00'];
  assert.equal((await read(oneCase(...places))).zone.name, 'UTC-05:00');
});

test('Procure-to-Pay begins on 1 January', needsData, async () => {
  assert.match((await read(readFileSync(dataPath('formats/xes/Procure-to-Pay.xes.gz')))).summary, / 2011-01-01 to /);
});
