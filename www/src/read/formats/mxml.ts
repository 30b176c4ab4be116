// MXML: WorkflowLog > Process > ProcessInstance > AuditTrailEntry. Each process is a log of its own.
import { ReadError, quoted, quotedList } from '../error.ts';
import type { Reading } from '../rows.ts';
import { TraceWriter } from './trace-writer.ts';
import type { XmlReader } from './xml.ts';

const [PROCESS, INSTANCE, ENTRY] = [1, 2, 3];

/** The XES keys that an entry's elements stand for. */
const keys = new Map([
  ['workflowmodelelement', 'concept:name'],
  ['eventtype', 'lifecycle:transition'],
  ['timestamp', 'time:timestamp'],
  ['originator', 'org:resource'],
]);

export class MxmlReader implements XmlReader {
  readonly format = 'MXML';
  private readonly file: string;
  private readonly writer: TraceWriter;
  private readonly wanted: string | undefined;
  /** Those that have instances. */
  private readonly processes = new Set<string>();
  private process = '';
  private inInstance = false;
  private inEntry = false;
  /** Of the element that opened last. */
  private attributes: Record<string, string> = {};

  constructor(file: string, { rows, options }: Reading) {
    this.file = file;
    this.writer = new TraceWriter(file, rows);
    this.wanted = options.process;
  }

  open(name: string, attributes: Record<string, string>, depth: number): void {
    this.attributes = attributes;
    if (depth === PROCESS && name === 'process') this.process = attributes.id ?? String(this.processes.size + 1);
    else if (depth === INSTANCE && name === 'processinstance') {
      this.processes.add(this.process);
      this.inInstance = this.wanted === undefined ? this.processes.size === 1 : this.process === this.wanted;
      if (this.inInstance) this.writer.openTrace(attributes.id);
    } else if (depth === ENTRY && name === 'audittrailentry') this.inEntry = this.inInstance;
  }

  close(name: string, text: string, depth: number): void {
    if (!this.inInstance) return;
    const { writer, attributes } = this;
    const key = name === 'attribute' ? attributes.name : keys.get(name);
    if (depth === INSTANCE) {
      this.inInstance = false;
      writer.closeTrace();
    } else if (depth === ENTRY && this.inEntry) {
      this.inEntry = false;
      writer.closeEvent();
    } else if (key !== undefined) {
      const value = (name === 'eventtype' && attributes.unknowntype) || text.trim();
      if (this.inEntry) writer.set(writer.field(key), value);
      else writer.traceAttribute(key, undefined, value);
    }
  }

  finish(): void {
    const { file, wanted } = this;
    const choices = [...this.processes];
    if (wanted === undefined ? choices.length > 1 : !this.processes.has(wanted)) {
      const fault = wanted === undefined ? 'has several processes' : `has no process ${quoted(wanted)}`;
      throw new ReadError(`${file} ${fault}. Choose one of ${quotedList(choices)}.`, { option: 'process', choices });
    }
    this.writer.finish();
  }
}
