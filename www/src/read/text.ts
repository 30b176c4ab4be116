import { getEncoding } from 'encoding-sniffer/sniffer';
import { ReadError, quoted } from './error.ts';
import type { Source } from './source.ts';

/** Offered when a file is not UTF-8. Any label of the Encoding Standard will do. */
const commonEncodings = [
  ...['windows-1252', 'windows-1250', 'windows-1251', 'windows-1253', 'windows-1254', 'windows-1255', 'windows-1256'],
  ...['windows-1257', 'macintosh', 'gb18030', 'big5', 'shift_jis', 'euc-kr', 'utf-16le', 'utf-16be', 'utf-8'],
];

/** Shows the first unusual bytes in each encoding, so that the user can pick the one that makes sense. */
export function askEncoding(message: string, bytes?: Uint8Array): ReadError {
  const first = bytes?.findIndex((byte) => byte > 127) ?? 0;
  const around = bytes?.subarray(Math.max(0, first - 12) & ~1, first + 24);
  const inEncoding = (encoding: string): string =>
    new TextDecoder(encoding).decode(around, { stream: true }).replace(/\s+/g, ' ');
  const examples = around && commonEncodings.map(inEncoding);
  return new ReadError(message, { option: 'encoding', choices: commonEncodings, examples });
}

/** A byte order mark decides, then the user's choice, then an XML declaration; else the text must be UTF-8. */
function decoderFor(source: Source, userEncoding: string | undefined, fatal: boolean): TextDecoder {
  try {
    new TextDecoder(userEncoding);
    return new TextDecoder(getEncoding(source.head, { userEncoding, defaultEncoding: 'utf-8' }), { fatal });
  } catch {
    throw askEncoding(`${quoted(userEncoding ?? `The one in ${source.name}`)} is not a known text encoding.`);
  }
}

/** Splitting is twice as fast as a regular expression. */
const unifyLineEnds = (text: string): string =>
  text.includes('\r') ? text.split('\r\n').join('\n').replaceAll('\r', '\n') : text;

/** The start of the text, good enough to tell its format by. */
export const headText = (source: Source, encoding?: string): string =>
  unifyLineEnds(decoderFor(source, encoding, false).decode(source.head, { stream: true }));

/** The text in pieces, with every line ended by \n. */
export async function* textOf(source: Source, encoding?: string, onBytes?: (count: number) => void) {
  const decoder = decoderFor(source, encoding, true);
  const decode = (bytes?: Uint8Array): string => {
    try {
      // Node decodes four times as fast when told that a piece ends with a whole character.
      const whole = !bytes || (decoder.encoding === 'utf-8' && bytes.at(-1)! < 0x80);
      return decoder.decode(bytes, { stream: !whole });
    } catch {
      if (!bytes) throw askEncoding(`${source.name} ends inside a character: it is cut off, or in another encoding.`);
      const message = `${source.name} is not valid ${decoder.encoding.toUpperCase()} text. Which encoding is it in?`;
      throw askEncoding(message, bytes);
    }
  };
  let afterReturn = false;
  for await (const bytes of source.bytes(onBytes)) {
    const text = decode(bytes);
    if (text === '') continue;
    yield unifyLineEnds(afterReturn && text.startsWith('\n') ? text.slice(1) : text);
    afterReturn = text.endsWith('\r');
  }
  decode();
}
