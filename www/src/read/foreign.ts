// Names the files that people drop by mistake.
import { ForeignFile, ReadError } from './error.ts';
import { hasBytes, type Source } from './source.ts';
import { askEncoding } from './text.ts';

const signatures: [signature: string, what: string, at?: number][] = [
  ['%PDF-', 'a PDF document'],
  ['\x89PNG', 'a PNG picture'],
  ['\xff\xd8\xff', 'a JPEG picture'],
  ['GIF89a', 'a GIF picture'],
  ['{\\rtf', 'an RTF document'],
  ['SQLite format 3', 'an SQLite database'],
  ['version https://git-lfs', 'a Git LFS pointer to a file that was not fetched'],
];

const needingHelp: typeof signatures = [
  ['\xd0\xcf\x11\xe0', 'an old Excel (.xls) file, or an Office file with a password. Save it as plain XLSX or CSV'],
  ['PK\x03\x04', 'a workbook or a deeply nested zip, and this reader was built without XLSX'],
  ['PAR1\x15', 'a Parquet file, and this reader was built without Parquet'],
  ['\x1f\x8b', 'compressed twice. Unpack it first'],
  ['7z\xbc\xaf', 'a 7-Zip archive. Unpack it first'],
  ['Rar!\x1a', 'a RAR archive. Unpack it first'],
  ['1AY&SY', 'a bzip2 file. Unpack it first', 4],
  ['\xfd7zXZ', 'an xz file. Unpack it first'],
  ['\x28\xb5\x2f\xfd', 'a Zstandard file. Unpack it first'],
  ['\0ustar', 'a tar archive. Unpack it first', 256],
];

export function refuseForeignBytes({ name, head }: Source): void {
  const find = (list: typeof signatures): string | undefined =>
    list.find(([signature, , at]) => hasBytes(head, signature, at))?.[1];
  const [foreign, unreadable] = [find(signatures), find(needingHelp)];
  if (foreign?.includes('SQLite') && /event_map_type|event_object/.test(new TextDecoder().decode(head)))
    throw new ReadError(`${name} is OCEL 2.0 in its SQLite form. Save it as OCEL JSON or XML, which Traceflock reads.`);
  if (foreign) throw new ForeignFile(name, foreign);
  if (unreadable) throw new ReadError(`${name} is ${unreadable}.`);
}

export function refuseForeignText({ name, bundled, head: bytes }: Source, head: string): void {
  if (head.trim() === '') throw new ReadError(`${name} is empty.`);
  if (/^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype\s+html|html|head|body)[\s>]/i.test(head))
    throw new ForeignFile(name, 'a saved web page (HTML)');
  if (/^\s*```/.test(head)) throw new ReadError(`${name} begins with a Markdown code fence. Remove the \`\`\` lines.`);
  // eslint-disable-next-line no-control-regex -- these are what tell binary data from text
  if ((head.match(/[\0-\x08\x0e-\x19]/g)?.length ?? 0) > 2 + head.length / 50) {
    // In an archive, a file that is named as a log must not be passed over.
    if (bundled && !/\.(csv|tsv|txt|xes|mxml|xml|jsonl?)(\.gz)?$/i.test(name))
      throw new ForeignFile(name, 'binary data');
    throw askEncoding(`${name} is binary data. If it should be text, which encoding is it in?`, bytes);
  }
}
