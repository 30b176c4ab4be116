// Numbers and dates in attributes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { lines, readWhole, refused } from '../support/reading.ts';

const table = (values, name = 'x') =>
  lines(`case;activity;time;${name}`, ...values.map((value, at) => `${at};a;13/01/2024;${value}`));
const valuesOf = async (values, options) =>
  (await readWhole(table(values), options)).cases.map(({ events }) => events[0].attributes.x);
const idsWith = async (content, rule) => (await readWhole(content, {}, [{ rule }])).cases.map(({ id }) => id);

test('amounts that Intl writes for any locale are read as those numbers, or asked about', () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'pt-BR', 'nl-NL', 'sv-SE', 'pl-PL');
  const style = fc.constantFrom(
    {},
    { useGrouping: false },
    ...['EUR', 'USD'].map((currency) => ({ style: 'currency', currency })),
  );
  const cents = fc.array(fc.integer({ min: -5e8, max: 5e8 }), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(
    locale,
    style,
    cents,
    fc.constantFrom(1, 100),
    async (locale, style, cents, unit) => {
      const numbers = cents.map((number) => number / unit);
      const spelt = numbers.map(new Intl.NumberFormat(locale, style).format);
      await valuesOf(spelt).then(
        (values) => assert.deepEqual(values.map(Number), numbers, spelt.join(' | ')),
        (error) => assert.deepEqual([error.question?.option, unit], ['decimal', 1]),
      );
    },
  );
  return fc.assert(property, { seed: 16, numRuns: 300 });
});

test('one value settles the mark for its column, and another column for the file', async () => {
  assert.deepEqual(await valuesOf(['1.250', '3,5', '(7)', '8-']), ['1250', '3.5', '-7', '-8']);
  assert.deepEqual(await valuesOf(['1.250', '0.5']), ['1.250', '0.5']);
  assert.deepEqual(await valuesOf(['1.250,50', '1,250.50']), ['1250.50', '1250.50']);
  const { cases } = await readWhole(table(['1.250;0,5'], 'x;y'));
  assert.equal(cases[0].events[0].attributes.x, '1250');
  await refused(table(['1,250', '7']), /"1,250" is 1250 or 1.25/, 'decimal');
});

test('codes, and amounts in several currencies, stay as they are spelt', async () => {
  for (const values of [
    ['007', '1,5'],
    ['$5', '€6'],
    ['+4930123', '+4930124'],
    ['1.2.3', '1.2.4'],
  ])
    assert.deepEqual(await valuesOf(values), values);
});

test('a quantity bears a few stray words, and can be switched to a code and back', async () => {
  const stores = Array.from({ length: 12 }, (_, at) => 1001 + at);
  const isNumeric = async (content, options) => (await readWhole(content, options)).attributes[0].numeric;
  assert.equal(await isNumeric(table([...stores, 'unknown', 'n/a'])), true);
  assert.equal(await isNumeric(table(stores), { codes: 'x' }), false);
  assert.equal(await isNumeric(table(stores, 'Store no')), false);
  assert.equal(await isNumeric(table([1, 2], 'Store no'), { quantities: ['Store no'] }), true);
  await refused(table(stores), /no attribute "y"/, 'codes', { codes: 'y' });
});

test('a filter that was saved with the spelling of the file still finds it', async () => {
  assert.deepEqual(await idsWith(table(['9,5', '8,5']), { attribute: { name: 'x', values: ['8,5'] } }), ['1']);
});

test("dates in attributes take the order of the log's own, and are filtered and exported as dates", async () => {
  const content = table(['02/01/2024', '01/02/2024 09:30'], 'Due date');
  const range = { atLeast: Date.UTC(2024, 0, 15) };
  assert.deepEqual(await idsWith(content, { number: { name: 'Due date', range } }), ['1']);
  assert.match(await (await readWhole(content)).xes.text(), /<date key="Due date" value="2024-01-02T00:00:00"/);
});
