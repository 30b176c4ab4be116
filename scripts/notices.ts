// Collects the licences of the npm packages and crates that end up in dist/.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Dependency {
  name: string;
  version: string;
  license: string;
  folder: string;
}

function packagesOf(files: Iterable<string>): Dependency[] {
  const folders = [...files].flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  return [...new Set(folders)].map((folder) => ({
    ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')),
    folder,
  }));
}

function crates(): Dependency[] {
  const cargo = (...args: string[]) => execFileSync('cargo', args, { encoding: 'utf8', maxBuffer: 1 << 26 });
  const target = 'wasm32-unknown-unknown';
  const tree = cargo('tree', '--target', target, '--edges', 'normal,no-proc-macro', '--prefix', 'none');
  const linked = new Set(tree.split('\n').map((line) => line.replace(' (*)', '')));
  const { packages } = JSON.parse(cargo('metadata', '--format-version', '1', '--filter-platform', target));
  return (packages as (Dependency & { manifest_path: string })[])
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** The licence's own words. Where there is a choice that includes MIT, that is the one taken. */
function wording({ folder, license }: Dependency): string {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const mit = files.filter((file) => /mit/i.test(file) && !license.includes(' AND '));
  const texts = (mit.length > 0 ? mit : files).sort().map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return texts.join('\n\n') || `Licensed under ${license}; the package has no licence file.`;
}

export function notices(bundledFiles: Iterable<string>): string {
  const users = new Map<string, string[]>();
  for (const dependency of [...packagesOf(bundledFiles), ...crates()].sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const text = wording(dependency);
    users.set(text, [...(users.get(text) ?? []), `${dependency.name} ${dependency.version} (${dependency.license})`]);
  }
  const sections = [
    `Traceflock\n\n${readFileSync('LICENSE', 'utf8').trim()}`,
    "Traceflock contains parts of Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project Developers),\nand the following.",
    ...[...users].map(([text, names]) => `${names.join('\n')}\n\n${text}`),
  ];
  return `${sections.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
