// Runs the XML parser. It fetches nothing and expands no entity that a file defines.
import { SaxesParser } from 'saxes';
import { ReadError } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { textOf } from '../text.ts';

/** Hears of the elements below the root, which has depth 0. Names have no prefix and are in lower case. */
export interface XmlListener {
  open?(name: string, attributes: Record<string, string>, depth: number): void;
  /** `text` is what came since the last tag. */
  close?(name: string, text: string, depth: number): void;
  /** May read whole elements from `at`, just after a tag, in the parser's stead. Returns where it stopped. */
  skim?(text: string, at: number, depth: number): number;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1).toLowerCase();

class Malformed extends Error {}

/** Returns the listener that was chosen for the root. */
export async function parseXml<Listener extends XmlListener>(
  source: Source,
  reading: Reading,
  listenerFor: (root: string) => Listener,
): Promise<Listener> {
  const parser = new SaxesParser({ position: false, xmlns: false });
  let reader: Listener | undefined;
  let depth = 0;
  let content = '';
  /** The characters that the parser has had since it last finished a tag. */
  let pending = 0;
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit(source.name, 'levels of nesting', depth);
    if (reader) reader.open?.(localName(name), attributes, depth);
    else reader = listenerFor(localName(name));
    depth++;
    content = '';
    pending = 0;
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    reader!.close?.(localName(name), content, depth);
    content = '';
    pending = 0;
  });
  parser.on('text', (text) => (content += text));
  parser.on('cdata', (text) => (content += text));
  parser.on('error', (error) => {
    throw new Malformed(error.message.replace(/\.$/, ''));
  });

  let offset = 0;
  let at = 0;
  try {
    for await (const text of textOf(source, reading.options.encoding, reading.onBytes)) {
      // The parser gets one tag at a time, so that we know when it stands between two and `skim` may take over.
      for (at = offset === 0 ? text.indexOf('<') : 0; at < text.length;) {
        if (pending === 0 && reader?.skim) at = reader.skim(text, at, depth);
        const end = text.indexOf('>', at) + 1 || text.length;
        pending += end - at;
        parser.write(text.slice(at, (at = end)));
      }
      offset += text.length;
      checkLimit(source.name, 'characters in one field or row', pending);
      reading.rows.checkLimits(source.name);
    }
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    const line = await lineAt(source, reading.options.encoding, offset + at);
    throw new ReadError(`${source.name} is not well-formed XML at line ${line}: ${error.message}.`);
  }
  if (!reader || depth > 0) throw new ReadError(`${source.name} is cut off: it ends before its closing tag.`);
  return reader;
}

/** Lines are counted only when there is a fault to place. */
async function lineAt(source: Source, encoding: string | undefined, offset: number): Promise<number> {
  let line = 1;
  for await (const text of textOf(source, encoding)) {
    line += text.slice(0, offset).split('\n').length - 1;
    if ((offset -= text.length) <= 0) break;
  }
  return line;
}
