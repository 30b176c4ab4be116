// Tells XES, MXML and OCEL apart.
import { ForeignFile, ReadError } from '../error.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { MxmlReader } from './mxml.ts';
import { OcelReader } from './ocel-xml.ts';
import { XesReader } from './xes.ts';
import { parseXml, type XmlListener } from './xml-parser.ts';

export interface XmlReader extends XmlListener {
  readonly format: string;
  finish(): void | Promise<void>;
}

const foreignRoots = new Map([
  ['pnml', 'a Petri net (PNML)'],
  ['definitions', 'a BPMN model'],
  ['svg', 'an SVG picture'],
  ['workbook', 'an Excel 2003 XML workbook'],
]);

function readerFor(root: string, file: string, head: string, reading: Reading): XmlReader {
  if (root === 'log' && /<(object|event)-types[\s/>]/.test(head)) return new OcelReader(file, reading);
  if (root === 'log' && /<global scope="object"/.test(head))
    throw new ReadError(`${file} is OCEL 1.0 as XML. Save it as JSON, or as OCEL 2.0.`);
  if (root === 'log') return new XesReader(file, reading);
  if (root === 'workflowlog') return new MxmlReader(file, reading);
  throw new ForeignFile(file, foreignRoots.get(root) ?? `an XML document of <${root.slice(0, 40)}>`);
}

/** Returns the name of the format. */
export async function readXml(source: Source, head: string, reading: Reading): Promise<string> {
  const reader = await parseXml(source, reading, (root) => readerFor(root, source.name, head, reading));
  await reader.finish();
  return reader.format;
}
