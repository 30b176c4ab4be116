// XES (IEEE 1849). Only an attribute directly under a trace or an event counts; what nests deeper is passed over.
//
// The events of a log come in a few layouts that differ only in their values. Each plain layout that turns up is
// compiled to one regular expression, which then reads such an event in a single native call, several times as fast
// as the XML parser. Anything else (entities, comments, nesting, an event split between two pieces of the file) is
// left to the parser, which also decides what is well-formed.
import type { AttributeKind } from '#core';
import { ForeignFile } from '../error.ts';
import type { Reading } from '../rows.ts';
import { TraceWriter, type Field } from './trace-writer.ts';
import type { XmlReader } from './xml.ts';

const kinds = new Map<string, AttributeKind>([
  ...(['string', 'int', 'float', 'date', 'boolean', 'id'] as const).map((kind) => [kind, kind] as const),
  ['long', 'int'],
  ['double', 'float'],
]);

const SPACE = '[ \\t\\n]*';
/** Characters that stand for themselves in an attribute's value. */
const PLAIN = '[^"<&\\0-\\x1f\\ufffe\\uffff]*';
const ATTRIBUTE = `<(${[...kinds.keys()].join('|')}) key="(${PLAIN})" value="(${PLAIN})" ?/>`;
const NEXT_ATTRIBUTE = new RegExp(`${SPACE}${ATTRIBUTE}`, 'y');
const EVENT_START = new RegExp(`${SPACE}<event>`, 'y');
const EVENT_END = new RegExp(`${SPACE}</event>`, 'y');

/** What may stand in a log beside attributes, traces and events. */
const DECLARATIONS = ['extension', 'global', 'classifier', 'list', 'container'];

interface Layout {
  pattern: RegExp;
  /** One for each group of the pattern. */
  fields: Field[];
}

/** Trying many layouts in turn would cost more than it saves, so the rest are read attribute by attribute. */
const MOST_LAYOUTS = 16;

export class XesReader implements XmlReader {
  readonly format = 'XES';
  private readonly writer: TraceWriter;
  private inTrace = false;
  private inEventGlobals = false;
  private hasContent = false;
  /** The first element under the root that XES does not have. */
  private stranger?: string;
  /** The depth of the open event, or 0. */
  private event = 0;
  /** The commonest first. */
  private readonly layouts: Layout[] = [];

  constructor(
    private readonly file: string,
    { rows }: Reading,
  ) {
    this.writer = new TraceWriter(file, rows);
  }

  open(name: string, attributes: Record<string, string>, depth: number): void {
    const kind = kinds.get(name);
    const { key, value } = attributes;
    if (kind) {
      if (key === undefined || value === undefined) return;
      if (this.event && depth === this.event + 1) this.writer.set(this.writer.field(key, kind), value);
      else if (this.inTrace && depth === 2) this.writer.traceAttribute(key, kind, value);
      else if (this.inEventGlobals && depth === 2) this.writer.addGlobal(key, value);
      else if (depth === 1 && key === 'traceflock:lifecycle') this.writer.markExported(value);
    } else if (name === 'global' && depth === 1) {
      this.inEventGlobals = attributes.scope !== 'trace';
    } else if (name === 'event' && depth === (this.inTrace ? 2 : 1)) {
      this.event = depth;
      this.hasContent = true;
    } else if (name === 'trace' && depth === 1) {
      this.inTrace = this.hasContent = true;
      this.writer.openTrace();
    } else if (name === 'classifier' && depth === 1 && attributes.scope !== 'trace') {
      const keys = [...(attributes.keys ?? '').matchAll(/'([^']*)'|\S+/g)].map((match) => match[1] ?? match[0]);
      this.writer.addClassifier(attributes.name ?? keys.join(' '), keys);
    } else if (depth === 1 && !DECLARATIONS.includes(name)) {
      this.stranger ??= name;
    }
  }

  close(_name: string, _text: string, depth: number): void {
    if (this.event && depth === this.event) {
      this.event = 0;
      this.writer.closeEvent();
    } else if (depth === 1) {
      this.inTrace = this.inEventGlobals = false;
      this.writer.closeTrace();
    }
  }

  skim(text: string, at: number, depth: number): number {
    if (!this.inTrace || depth !== 2) return at;
    for (;;) {
      const end = matchAt(EVENT_START, text, at) ? this.skimEvent(text, EVENT_START.lastIndex) : 0;
      if (end) {
        this.writer.closeEvent();
        at = end;
        continue;
      }
      NEXT_ATTRIBUTE.lastIndex = at;
      const match = NEXT_ATTRIBUTE.exec(text);
      if (!match) return at;
      this.writer.traceAttribute(match[2], kinds.get(match[1])!, match[3]);
      at = NEXT_ATTRIBUTE.lastIndex;
    }
  }

  finish(): void {
    if (this.stranger && !this.hasContent)
      throw new ForeignFile(this.file, `an XML document of <${this.stranger.slice(0, 40)}> elements`);
    this.writer.finish();
  }

  /** Reads the event whose content begins at `at` and returns its end, or 0 if it is not plain. */
  private skimEvent(text: string, at: number): number {
    const { layouts, writer } = this;
    for (let index = 0; index < layouts.length; index++) {
      const layout = layouts[index];
      const { pattern, fields } = layout;
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      for (let group = 0; group < fields.length; group++) writer.set(fields[group], match[group + 1]);
      if (index > 0) {
        layouts[index] = layouts[index - 1];
        layouts[index - 1] = layout;
      }
      return pattern.lastIndex;
    }
    return this.skimNewLayout(text, at);
  }

  private skimNewLayout(text: string, at: number): number {
    const matches = [];
    NEXT_ATTRIBUTE.lastIndex = at;
    for (let match; (match = NEXT_ATTRIBUTE.exec(text)); at = NEXT_ATTRIBUTE.lastIndex) matches.push(match);
    if (!matchAt(EVENT_END, text, at)) return 0;
    const fields = matches.map(([, type, key]) => this.writer.field(key, kinds.get(type)));
    matches.forEach((match, index) => this.writer.set(fields[index], match[3]));
    if (this.layouts.length < MOST_LAYOUTS && matches.length <= 100) {
      const literal = (key: string): string => key.replace(/[^\w :]/g, (c) => `\\u${hex(c)}`);
      const parts = matches.map(([, type, key]) => `${SPACE}<${type} key="${literal(key)}" value="(${PLAIN})" ?/>`);
      if (fields.every((field) => field.key.length < 100))
        this.layouts.push({ pattern: new RegExp(`${parts.join('')}${SPACE}</event>`, 'y'), fields });
    }
    return EVENT_END.lastIndex;
  }
}

const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');

function matchAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}
