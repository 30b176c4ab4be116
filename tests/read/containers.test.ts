import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { gunzip } from '../../www/src/read/gunzip.ts';
import { read, readRows, refused } from '../support/reading.ts';
import { workbook } from '../support/write-log.ts';

/** A workbook of these rows, with its sheet's XML changed by `edit`. */
function editedWorkbook(rows, edit) {
  const parts = unzipSync(workbook({ Log: rows }));
  const path = 'xl/worksheets/sheet0.xml';
  return zipSync({ ...parts, [path]: Buffer.from(edit(Buffer.from(parts[path]).toString())) });
}

test('XLSX: a stray cell in the last column adds one column, and one in the last row one rejection', async () => {
  const rows = [['case', 'activity'], ...Array.from({ length: 500 }, (_, at) => [at >> 1, 'ab'[at % 2]])];
  const strays = (xml) =>
    xml
      .replace('</row><row r="9">', '<c r="XFD8"><v>1</v></c>$&')
      .replace('</sheetData>', '<row r="1048576"><c r="XFD1048576"><v>2</v></c></row>$&');
  const { traces, preview, rejections } = await read(editedWorkbook(rows, strays));
  assert.deepEqual([traces, preview.columns.length, rejections.map(({ row }) => row)], [['250x a b'], 3, [1_048_576]]);
});

test('XLSX: the fast path for plain rows agrees with the XML parser', async () => {
  const cells = ['a', ' b ', 'c & d', '', 7, -1.5, 1e-7, new Date('2024-03-11T09:00:00.123Z'), 'e_x000A_f'];
  const rows = [['case', 'activity', 'x', 'y'], ...cells.flatMap((x) => cells.map((y, at) => [at, 'a', x, y]))];
  // The fast path does not know single quotes.
  const parsed = editedWorkbook(rows, (xml) => xml.replaceAll('"', "'"));
  assert.deepEqual(await readRows(workbook({ Log: rows })), await readRows(parsed));
  assert.equal((await readRows(parsed)).length, 81);
});

test('XLSX: true dates that happen to be early in their month are not swapped', async () => {
  const times = [new Date('2024-03-11T09:00Z'), new Date('2024-03-12T09:00Z'), '13/03/2024 09:00'];
  const { period } = await read(
    workbook({ Log: [['case', 'activity', 'time'], ...times.map((time) => [1, 'a', time])] }),
  );
  assert.deepEqual(period, [Date.UTC(2024, 2, 11, 9), Date.UTC(2024, 2, 13, 9)]);
});

test('Parquet: binary ids stay distinct, decimals exact, and local times local', async () => {
  const timestamp = { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MILLIS' };
  const columns = [
    [{ name: 'case', type: 'BYTE_ARRAY' }, [Uint8Array.of(0xff), Uint8Array.of(0xfe)]],
    [{ name: 'activity', type: 'BYTE_ARRAY' }, ['é', 'b'].map((text) => new TextEncoder().encode(text))],
    [{ name: 'time', type: 'INT64', logical_type: timestamp }, [17n * 10n ** 11n, 17n * 10n ** 11n]],
    [{ name: 'sum', type: 'INT64', converted_type: 'DECIMAL', scale: 2, precision: 18 }, [-0.05, 12.5]],
  ];
  const file = parquetWriteBuffer({
    schema: [
      { name: 'root', num_children: 4 },
      ...columns.map(([element]) => ({ ...element, repetition_type: 'REQUIRED' })),
    ],
    columnData: columns.map(([{ name }, data]) => ({ name, data })),
  });
  assert.deepEqual(await readRows(Buffer.from(file), { timeZone: 'UTC+1' }), [
    { id: 'ff', activity: 'é', time: 17e14 - 36e8, sum: '-0.05' },
    { id: 'fe', activity: 'b', time: 17e14 - 36e8, sum: '12.50' },
  ]);
});

test('zip: a checksum is checked to the end of a long member', async () => {
  const zip = zipSync({ 'log.csv': [Buffer.from(`case,activity\n${'1,a\n'.repeat(50_000)}`), { level: 0 }] });
  zip[Buffer.from(zip).lastIndexOf('1,a') + 2] = 98;
  await refused(zip, /checksum is wrong/);
});

test("gzip: where a browser's inflater stops at a second member, the rest is read, and damage is still found", async (t) => {
  const members = ['one ', 'two ', 'three'].map((text) => gzipSync(text));
  // Node's own reads on, unlike a browser's.
  t.mock.method(globalThis, 'DecompressionStream', function () {
    return new TransformStream({
      start: (controller) => controller.enqueue(Buffer.from('one')),
      transform() {},
      flush: () => Promise.reject(new TypeError('Junk after the end')),
    });
  });
  const inflate = async (pieces) => {
    const [stream, out] = [() => ReadableStream.from(pieces), []];
    for await (const piece of gunzip(stream(), stream)) out.push(piece);
    return `${Buffer.concat(out)}`;
  };
  const whole = Buffer.concat(members);
  for (const pieces of [members, [whole], [...whole].map((byte) => Uint8Array.of(byte))])
    assert.equal(await inflate(pieces), 'one two three');
  await assert.rejects(inflate([whole.subarray(0, -3)]), /cut off/);
  await assert.rejects(inflate([whole.with(-6, ~whole.at(-6))]), /check/);
});
