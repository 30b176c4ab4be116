// OCEL 2.0 as XML: log > objects > object, and log > events > event.
import { detached } from '../column.ts';
import type { Reading } from '../rows.ts';
import { ObjectLog, type ObjectValue } from './ocel.ts';
import type { XmlReader } from './xml.ts';

const ENTRY = 2;

export class OcelReader implements XmlReader {
  readonly format = 'OCEL';
  private readonly log: ObjectLog;
  /** Of the open event or object, and of the element that opened last. */
  private entry: Record<string, string> = {};
  private latest: Record<string, string> = {};
  private values: ObjectValue[] = [];
  private objects: string[] = [];

  constructor(
    file: string,
    private readonly reading: Reading,
  ) {
    this.log = new ObjectLog(file);
  }

  open(_name: string, attributes: Record<string, string>, depth: number): void {
    this.latest = attributes;
    if (depth === ENTRY) [this.entry, this.values, this.objects] = [attributes, [], []];
    else if (attributes['object-id'] !== undefined) this.objects.push(detached(attributes['object-id']));
  }

  close(name: string, text: string, depth: number): void {
    const { values, objects, latest } = this;
    if (name === 'attribute') values.push({ name: latest.name ?? '', time: latest.time, value: detached(text) });
    if (depth !== ENTRY) return;
    const [id, type, time] = ['id', 'type', 'time'].map((key) => detached(this.entry[key] ?? ''));
    if (name === 'object') this.log.addObject(id, type, values);
    if (name !== 'event') return;
    const attributes = Object.fromEntries(values.map(({ name, value }) => [name, value]));
    this.log.addEvent({ id, activity: type, time, objects, attributes });
  }

  finish(): Promise<void> {
    return this.log.flatten(this.reading);
  }
}
