// The fast path for JSON: an object without nesting is read by one regular expression for each member, several times
// as fast as by the tokenizer. Whatever else comes, valid or not, is left to that.
import type { Fields } from '../table/records.ts';

const SPACE = '[ \\t\\n]*';
const PLAIN = '[^"\\\\\\0-\\x1f]*';
const ESCAPED = `"${PLAIN}(?:\\\\["\\\\/bfnrt]${PLAIN}|\\\\u[0-9a-cA-CefEF][0-9a-fA-F]{3}${PLAIN})+"`;
const BARE = '-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?|true|false';
const VALUE = `(?:"(${PLAIN})"|(${BARE})|(${ESCAPED})|null)`;
const MEMBER = new RegExp(`${SPACE}"(?!__proto__)(${PLAIN})"${SPACE}:${SPACE}${VALUE}${SPACE}[,}]`, 'y');
const NEXT_IN_ARRAY = new RegExp(`${SPACE},${SPACE}\\{`, 'y');
const NEXT_IN_LINES = new RegExp(`${SPACE}\\{`, 'y');

/** Reads the flat objects that follow the one which ended at `at`, and returns where the last of them ends. */
export function skimObjects(text: string, at: number, inArray: boolean, add: (record: Fields) => void): number {
  const next = inArray ? NEXT_IN_ARRAY : NEXT_IN_LINES;
  for (next.lastIndex = at; next.test(text); next.lastIndex = at = MEMBER.lastIndex) {
    const record: Fields = {};
    MEMBER.lastIndex = next.lastIndex;
    do {
      const member = MEMBER.exec(text);
      if (!member) return at;
      record[member[1]] = member[2] ?? member[3] ?? (member[4] ? JSON.parse(member[4]) : null);
    } while (text[MEMBER.lastIndex - 1] === ',');
    add(record);
  }
  return at;
}
