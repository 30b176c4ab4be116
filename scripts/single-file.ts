// Fills www/index.html in. The page's security policy admits its script and style by their hashes.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export function singleFile(parts: { script: string; payload: string; notices: string }): string {
  const template = readFileSync('www/index.html', 'utf8').replaceAll('\r\n', '\n');
  // An HTML comment's opening would change how the rest of the script is parsed.
  const script = parts.script.replaceAll('<!--', '\\x3c!--');
  const values: Record<string, string> = {
    script,
    payload: parts.payload,
    notices: JSON.stringify(parts.notices).replaceAll('<', '\\u003c'),
    'script-hash': hash(script),
    'style-hash': hash(/<style>(.*?)<\/style>/s.exec(template)?.[1] ?? ''),
  };
  return template.replace(/\{\{([\w-]+)\}\}/g, (_, name: string) => values[name]);
}
