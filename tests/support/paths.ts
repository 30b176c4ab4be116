import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A path among the public logs and models, which are not part of the project. */
export const dataPath = (...parts) => join(process.env.TRACEFLOCK_DATA ?? join(root, '../shared/data'), ...parts);

export const fixturePath = (...parts) => join(root, 'tests/fixtures', ...parts);

/** Options for a test that reads the public data: `test(name, needsData, body)`. */
export const needsData = { skip: !existsSync(dataPath()) && 'the public data is absent; set TRACEFLOCK_DATA' };

/** A new folder outside the checkout, removed when the process ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'traceflock-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The rows of a tab-separated table among the public data, keyed by its header. */
export function dataTable(path) {
  const [header, ...rows] = readFileSync(dataPath(path), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])));
}
