// Tells a file's format by its content, never by its name. The larger readers are loaded only for a file that needs them.
import { binaryFormats } from '#binary-formats';
import { refuseForeignBytes, refuseForeignText } from '../foreign.ts';
import type { Reading } from '../rows.ts';
import { hasBytes, type Source } from '../source.ts';
import { headText } from '../text.ts';
import { readCsv } from './csv.ts';
import { looksLikeTraces, readTraces } from './traces.ts';

/** Typed traces may begin with a bracket too: `<a,b,c>`. */
const looksLikeXml = (head: string): boolean =>
  /^\s*<([?!]|[\w:.-]+\s+[\w:.-]+\s*=|([\w.-]+:)?(log|WorkflowLog)\b)/i.test(head) ||
  (/^\s*</.test(head) && /<\/|\/>/.test(head));

const looksLikeJson = (head: string): boolean => /^\s*(\/\/.*\s*)*(\{\s*["'}]|\[\s*([{\]]|\[\s*"|$))/.test(head);

const looksLikeOcel = (head: string): boolean =>
  /^\s*\{/.test(head) &&
  /"(ocel:(global-\w+|events|objects)|objectTypes|eventTypes)"\s*:|"relationships"\s*:\s*\[\s*\{[^}]*"objectId"/.test(
    head,
  );

/** Fills in `reading.rows`, and returns the name of the format. */
export async function readSource(source: Source, reading: Reading): Promise<string> {
  const binary = binaryFormats.find(({ signature }) => hasBytes(source.head, signature));
  if (binary) return (await binary.load())(source, reading).then(() => binary.name);
  refuseForeignBytes(source);
  const head = headText(source, reading.options.encoding);
  refuseForeignText(source, head);
  if (looksLikeXml(head)) return (await import('./xml.ts')).readXml(source, head, reading);
  if (looksLikeOcel(head)) return (await import('./ocel-json.ts')).readOcelJson(source, reading).then(() => 'OCEL');
  if (looksLikeJson(head)) return (await import('./json.ts')).readJson(source, reading).then(() => 'JSON');
  if (looksLikeTraces(head, reading.options)) return readTraces(source, reading).then(() => 'typed traces');
  return readCsv(source, head, reading).then(() => 'CSV');
}
