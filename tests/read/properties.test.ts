import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { utc } from '@date-fns/utc';
import { format, parseISO } from 'date-fns';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { newMoment, readIso } from '../../www/src/read/time/iso.ts';
import { TimeReader } from '../../www/src/read/time/reader.ts';
import { read, readRows } from '../support/reading.ts';
import * as write from '../support/write-log.ts';

const check = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 5, numRuns });

const unit = fc.constantFrom(...'ab1 ,;|"\'<>&\\{[#=é検', '🩺', '\t', '\n');
const name = fc.string({ unit, minLength: 1, maxLength: 8 }).map((text) => text.trim() || '0');
const anEvent = fc.record({
  activity: name,
  time: fc.integer({ min: 0, max: 6e15 }),
  who: fc.constantFrom('', 'Al', '007', 'a "b"'),
});
const byTime = (events) => events.toSorted((a, b) => a.time - b.time);
const aCase = fc.record({
  id: name.filter((id) => id !== '#'),
  events: fc.array(anEvent, { minLength: 1, maxLength: 6 }).map(byTime),
});
const aLog = fc.uniqueArray(aCase, { minLength: 1, maxLength: 6, selector: ({ id }) => id });

const writers = {
  CSV: write.toCsv,
  TSV: (log) => write.toCsv(log, '\t'),
  'CSV with semicolons in gzip': (log) => gzipSync(write.toCsv(log, ';')),
  XES: write.toXes,
  'XES in gzip': (log) => gzipSync(write.toXes(log)),
  'XES in zip': (log) => zipSync({ log: Buffer.from(write.toXes(log)) }, { mtime: '2024-01-01' }),
  MXML: write.toMxml,
  'JSON Lines': write.toJsonLines,
  'a JSON array': write.toJsonArray,
  XLSX: write.toXlsx,
  Parquet: write.toParquet,
};

/** A file whose stream comes in pieces of `size` bytes. */
function inPieces(content, size) {
  const bytes = Buffer.from(content);
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return Object.assign(new File([bytes], 'input'), { stream: () => ReadableStream.from(pieces) });
}

for (const [formatName, writer] of Object.entries(writers)) {
  test(`a random log written as ${formatName} is read back the same, in pieces of any size`, () =>
    check(30, aLog, fc.integer({ min: 5, max: 900 }), async (exact, size) => {
      const toMillis = (event) => ({ ...event, time: event.time - (event.time % 1000) });
      const log = formatName === 'XLSX' ? exact.map((c) => ({ ...c, events: c.events.map(toMillis) })) : exact;
      const rows = await readRows(inPieces(writer(log), size));
      assert.deepEqual(
        rows.map((row) => [row.id, row.activity, row.time, row.who ?? row['done by'] ?? row['org:resource'] ?? '']),
        write.rowsOf(log),
      );
    }));

  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(9), fc.uint8Array({ maxLength: 3 })), {
    minLength: 1,
    maxLength: 3,
  });
  test(`random damage to ${formatName} gives a result or a message`, () =>
    check(Number(process.env.DAMAGE_RUNS ?? 40), aLog, damage, async (log, edits) => {
      let bytes = Buffer.from(writer(log));
      for (const [place, cut, added] of edits) {
        const at = place % (bytes.length + 1);
        const rest = cut === 9 ? bytes.length : at + (cut > 4 ? added.length : cut);
        bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(rest)]);
      }
      await read(bytes).then(
        ({ rows, events, rejections }) => assert.equal(rows.read, events + rejections.length),
        (error) => assert.equal(error.name, 'ReadError', error.stack),
      );
    }));
}

test('the order of the rows does not matter when times differ', () =>
  check(40, aLog, fc.func(fc.nat()), async (log, rank) => {
    const distinct = log.map((c) => ({ ...c, events: c.events.map((e, at) => ({ ...e, time: e.time + at })) }));
    const shuffled = write.rowsOf(distinct).toSorted((a, b) => rank(a) - rank(b));
    assert.deepEqual(
      (await read(write.toCsv(distinct, ',', shuffled))).traces,
      (await read(write.toXes(distinct))).traces,
    );
  }));

test('the fast path for plain XES events agrees with the XML parser', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab .(*\\$>é\t', '&amp;', '🩺'), maxLength: 3 });
  const key = fc.oneof(fc.constantFrom('concept:name', 'k'), text);
  const attribute = fc.tuple(fc.constantFrom('string', 'int', 'list'), key, text, fc.constantFrom('/>', ' />', '/>\n'));
  const attributes = fc
    .array(attribute, { maxLength: 3 })
    .map((all) => all.map(([type, key, value, end]) => `<${type} key="${key}" value="${value}"${end}`).join(''));
  const part = fc.oneof(attributes, ...Array(4).fill(attributes.map((inner) => `<event>${inner}</event>`)));
  return check(60, fc.array(part, { maxLength: 30, size: 'max' }), async (parts) => {
    const plain = `<log>${`<trace>${parts.join('')}</trace>`.repeat(2)}</log>`;
    // The fast path does not know single quotes.
    assert.deepEqual(
      await readRows(plain),
      await readRows(plain.replaceAll('"', "'").replaceAll('<event>', '<event >')),
    );
  });
});

test('the fast path for CSV lines agrees with the CSV parser', () => {
  const letter = fc.constantFrom(...'aab1 é\u00a0\u3000検'.repeat(20), ...',,,""\n');
  const text = fc.string({ unit: letter, maxLength: 9 });
  const time = fc.constantFrom(
    ...['10:00:00', '10:00:00.5Z', '11:00:00+01:00', '10:00', '25:00:00'].map((t) => `2024-01-02 ${t}`),
    '',
  );
  const row = fc.oneof(
    { weight: 9, arbitrary: fc.tuple(text, time, text, time, text) },
    fc.array(text, { maxLength: 7 }),
  );
  const first = `case,start,activity,end,note\n${'1,2024-01-01 00:00:00,a,2024-01-01 00:00:00,n\n'.repeat(600)}`;
  return check(6, fc.array(row, { minLength: 300, maxLength: 350 }), async (rows) => {
    const spelt = (needsQuotes) => {
      const field = (cell) => (needsQuotes.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
      return first + rows.map((cells) => `${cells.map(field).join(',')}\n`).join('');
    };
    // A file that comes in one piece is left to the parser.
    const whole = spelt(/[,"\n]/);
    assert.ok(Buffer.byteLength(whole) < 1 << 16);
    for (const file of [whole, spelt(/^/)].map((content) => inPieces(content, 300))) {
      for (const reader of [readRows, read])
        assert.deepEqual(await reader(file, { badRows: 'skip' }), await reader(whole, { badRows: 'skip' }));
    }
  });
});

test('the fast path for flat JSON objects agrees with the tokenizer', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab }{,:"\\/\n\u0001é', '🩺'), maxLength: 4 }).map(JSON.stringify);
  const bare = fc.constantFrom('1.0', '-0', '12345678901234567890', '1e3', 'true', 'null', '[1]', '"\\u00e9\\/"');
  const member = fc.tuple(fc.constantFrom('"x"', '"y"', '"7"', '"__proto__"', '"\\n"'), fc.oneof(text, bare));
  const spelt = (members) => `{"case": 1, "activity": "a"${members.map((pair) => `,${pair.join(' : ')}`).join('')}}`;
  const objects = fc.array(fc.array(member, { maxLength: 3 }).map(spelt), { minLength: 5 });
  return check(60, objects, async (all) => {
    // A list inside an object is left to the tokenizer.
    const expected = await readRows(`{"events": [${all.join()}]}`);
    for (const flat of [all.join('\n'), `[${all.join(' ,\n')}]`])
      assert.deepEqual(await readRows(inPieces(flat, 150)), expected);
  });
});

test('the fixed-layout path for ISO times agrees with the date library, on impossible dates too', () => {
  const digits = (max, length = 2, min = 0) => fc.integer({ min, max }).map((n) => `${n}`.padStart(length, '0'));
  const offset = fc.tuple(fc.constantFrom('+', '-'), digits(23), digits(60)).map(([sign, h, m]) => `${sign}${h}:${m}`);
  const date = fc.tuple(digits(2250, 4, 1700), digits(13), digits(32)).map((parts) => parts.join('-'));
  const clock = fc.tuple(digits(23), digits(60), digits(60)).map((parts) => parts.join(':'));
  const zone = fc.oneof(fc.constantFrom('', 'Z'), offset);
  return check(3000, date, clock, digits(999_999, 6), zone, async (date, clock, fraction, zone) => {
    const moment = newMoment();
    const expected = parseISO(`${date}T${clock}${zone}`, { in: utc }).getTime() * 1000 + Number(fraction);
    assert.equal(readIso(`${date}T${clock}.${fraction}${zone}`, moment) ? moment.micros : NaN, expected);
  });
});

test('the fast path for a plain time of day agrees with the general one', () => {
  const part = (max) => fc.tuple(fc.nat(max), fc.nat(2)).map(([number, width]) => `${number}`.padStart(width, '0'));
  return check(1000, part(32), part(25), part(61), fc.option(part(61)), async (day, hour, minute, second) => {
    const text = `${day}.3.2024 ${hour}:${minute}${second ? `:${second}` : ''}`;
    const [fast, general] = [text, `${text} `].map((text) => {
      const moment = newMoment();
      return new TimeReader({ dateOrder: 'dmy' }).read(text, moment, {}) && moment;
    });
    assert.deepEqual(fast, general);
  });
});

test('times that the date library writes in other layouts are read back', () => {
  const patterns = [
    ...['dd/MM/yyyy HH:mm:ss.SSS', 'd.M.yy H:mm:ss,SSS', 'HH:mm:ss.SSS dd-MM-yyyy', 'd MMMM yyyy h:mm:ss.SSS a'],
    ...["yyyyMMdd'T'HHmmss.SSSX", 'EEE, MMM do yyyy HH:mm:ss.SSS xx', 'yyyy/M/d hh:mm:ss.SSSaaa', 'T'],
  ];
  return check(1000, fc.constantFrom(...patterns), fc.integer({ min: 0, max: 3e12 }), async (pattern, millis) => {
    const moment = newMoment();
    const style = { unit: pattern === 'T' ? 'ms' : undefined };
    assert.ok(new TimeReader({ dateOrder: 'dmy' }).read(format(millis, pattern, { in: utc }), moment, style));
    assert.equal(moment.micros, millis * 1000);
  });
});
