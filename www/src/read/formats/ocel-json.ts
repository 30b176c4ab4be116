// OCEL 2.0 and 1.0 as JSON, one event or object at a time.
import { TokenParser } from '@streamparser/json';
import { causeOf, ReadError } from '../error.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { isRecord, type Fields } from '../table/records.ts';
import { textOf } from '../text.ts';
import { SpellingTokenizer } from './json.ts';
import { ObjectLog } from './ocel.ts';

const text = (value: unknown): string => `${value ?? ''}`;
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const fields = (value: unknown): Fields => (isRecord(value) ? value : {});
const valuesOf = (attributes: unknown) =>
  list(attributes)
    .map(fields)
    .map(({ name, time, value }) => ({ name: text(name), time: text(time), value }));

/** For each part of the file, what to do with its entries. Version 1.0 has their ids as keys. */
const PARTS: Record<string, (log: ObjectLog, entry: Fields, key: string) => void> = {
  events: (log, { id, type, time, relationships, attributes }) =>
    log.addEvent({
      id: text(id),
      activity: text(type),
      time: text(time),
      objects: list(relationships).map((relationship) => text(fields(relationship).objectId)),
      attributes: Object.fromEntries(valuesOf(attributes).map(({ name, value }) => [name, value])),
    }),
  objects: (log, { id, type, attributes }) => log.addObject(text(id), text(type), valuesOf(attributes)),
  'ocel:events': (log, entry, id) =>
    log.addEvent({
      id,
      activity: text(entry['ocel:activity']),
      time: text(entry['ocel:timestamp']),
      objects: list(entry['ocel:omap']).map(text),
      attributes: fields(entry['ocel:vmap']),
    }),
  'ocel:objects': (log, entry, id) =>
    log.addObject(
      id,
      text(entry['ocel:type']),
      Object.entries(fields(entry['ocel:ovmap'])).map(([name, value]) => ({ name, value })),
    ),
};

export async function readOcelJson(source: Source, reading: Reading): Promise<void> {
  const log = new ObjectLog(source.name);
  const tokenizer = new SpellingTokenizer();
  const parser = new TokenParser({ paths: Object.keys(PARTS).map((part) => `$.${part}.*`), keepStack: false });
  tokenizer.onToken = (token) => parser.write(token);
  parser.onValue = ({ value, key, stack }) => PARTS[stack[1].key as string](log, fields(value), text(key));
  for await (const piece of textOf(source, reading.options.encoding, reading.onBytes)) {
    try {
      tokenizer.write(piece);
    } catch (error) {
      if (error instanceof ReadError) throw error;
      throw new ReadError(`${source.name} is not valid JSON: ${causeOf(error).replace(/ (at|in state) .*/s, '')}.`);
    }
  }
  if (!parser.isEnded) throw new ReadError(`${source.name} is cut off: the JSON does not end.`);
  await log.flatten(reading);
}
