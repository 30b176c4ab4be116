// Object-centric logs. The objects of one type become the cases, and each has the events that name it.
import { counted, formatCount } from '../../format.ts';
import { choose, quoted, quotedList, ReadError } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import { Records, type Fields } from '../table/records.ts';
import { readTable, type Batch } from '../table/table.ts';

export interface ObjectEvent {
  id: string;
  activity: string;
  time: string;
  objects: string[];
  attributes: Fields;
}

/** An object's attribute, which has had this value since `time`. */
export interface ObjectValue {
  name: string;
  time?: string;
  value: unknown;
}

export class ObjectLog {
  private readonly events: ObjectEvent[] = [];
  private readonly objects = new Map<string, { type: string; values: ObjectValue[] }>();

  constructor(private readonly file: string) {}

  addEvent(event: ObjectEvent): void {
    checkLimit(this.file, 'rows', this.events.push({ ...event, objects: [...new Set(event.objects)] }));
  }

  addObject(id: string, type: string, values: ObjectValue[]): void {
    checkLimit(this.file, 'cases', this.objects.set(id, { type, values }).size);
  }

  async flatten({ rows, options, onBytes }: Reading): Promise<void> {
    const { file, events } = this;
    const effects = this.effects();
    const types = [...effects.keys()];
    if (types.length === 0) throw new ReadError(`${file} is an object-centric log with no event that names an object.`);
    const wanted = options.objectType ?? (types.length === 1 ? types[0] : undefined);
    const type = types.find((type) => type === wanted) ?? types.find((t) => t.toLowerCase() === wanted?.toLowerCase());
    if (type === undefined) {
      const fault = wanted === undefined ? 'is an object-centric log' : `has no objects of the type ${quoted(wanted)}`;
      const answers = types.map((label) => ({ label, example: effects.get(label), options: { objectType: label } }));
      throw new ReadError(
        `${file} ${fault}. Which of ${quotedList(types)} is the case?`,
        choose('objectType', answers),
      );
    }
    rows.warnings.add(
      `Of ${counted(events.length, 'event')}, taking ${quoted(type)} as the case gives ${effects.get(type)}.`,
    );
    const records = new Records(file);
    const fixed = { case: ['ocel:oid'], time: ['ocel:timestamp'], steps: [] };
    const chosen = { activity: ['ocel:activity'], start: [], ...options, ...fixed };
    const table = { file, columns: records.columns, typed: true, batches: this.batches(type, records) };
    await readTable(table, { rows, options: chosen, onBytes });
    Object.assign(rows.preview!, { kind: 'objects', objectTypes: types, objectType: type });
  }

  /** For each type that events name, what comes of taking it as the case. */
  private effects(): Map<string, string> {
    const counts = new Map<string, { cases: Set<string>; kept: number; rows: number; last?: ObjectEvent }>();
    for (const event of this.events)
      for (const id of event.objects) {
        const type = this.objects.get(id)?.type;
        if (type === undefined) continue;
        const count = counts.get(type) ?? { cases: new Set(), kept: 0, rows: 0 };
        counts.set(type, count);
        count.cases.add(id);
        count.rows++;
        if (count.last !== event) count.kept++;
        count.last = event;
      }
    const sorted = [...counts].sort((a, b) => b[1].kept - a[1].kept);
    return new Map(
      sorted.map(([type, { cases, kept, rows }]) => [
        type,
        `${counted(cases.size, 'case')} and ${counted(rows, 'event')}: ${formatCount(rows - kept)} repeated for ` +
          `further objects, and ${formatCount(this.events.length - kept)} dropped for having none`,
      ]),
    );
  }

  private *batches(type: string, records: Records): Iterable<Batch> {
    for (const [index, { id: eventId, activity, time, objects, attributes }] of this.events.entries()) {
      for (const id of objects) {
        const object = this.objects.get(id);
        if (object?.type !== type) continue;
        // A case has the values that its object had first.
        const latestFirst = object.values.toSorted((a, b) => Date.parse(b.time!) - Date.parse(a.time!) || 0);
        const ofCase = Object.fromEntries(latestFirst.map(({ name, value }) => [`case:${name}`, value]));
        const own = { 'ocel:oid': id, 'ocel:activity': activity, 'ocel:timestamp': time, 'ocel:eid': eventId };
        records.add({ ...own, ...attributes, ...ofCase, ...own });
      }
      if (index % 1000 === 999) yield { rows: records.take() };
    }
    yield { rows: records.take() };
  }
}
