// The shape of the front end, and of its boundary with the core.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { root } from '../support/paths.ts';

const source = join(root, 'www/src');
const files = readdirSync(source, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => join(source, file));
const bindings = join(root, 'build/wasm/core.d.ts');

test("no files of the page import each other in a circle, not even each other's types", () => {
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => /^\..*\.ts$/.test(fileName))
      .map(({ fileName }) => join(dirname(file), fileName))
      .filter((other) => /[\\/](page|views|engine|draw)[\\/]/.test(relative(root, other)));
  const done = new Set();
  function visit(file, trail) {
    assert.ok(!trail.includes(file), [...trail, file].map((step) => relative(source, step)).join(' → '));
    if (!done.has(file)) for (const other of importsOf(file)) visit(other, [...trail, file]);
    done.add(file);
  }
  for (const file of files) visit(file, []);
  assert.ok(done.size > 100);
});

test('the page has no state outside its sessions', () => {
  for (const file of files.filter((file) => /^(page|views|draw)/.test(relative(source, file))))
    assert.doesNotMatch(
      readFileSync(file, 'utf8'),
      /^(export )?(let |const \w+ = new (Weak)?(Map|Set)(<.*>)?\(\))/m,
      file,
    );
});

test('no binding takes or returns `any`', () => {
  // What follows is the raw wasm module, which only wasm-bindgen's own code calls.
  const [declarations] = readFileSync(bindings, 'utf8').split('export type InitInput');
  assert.match(declarations, /export class Log\b/);
  assert.doesNotMatch(declarations.replace(/\/\*[^]*?\*\//g, ''), /\bany\b/);
});

test('a field or a query that is renamed in Rust fails the build where it is used', () => {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const host = ts.createCompilerHost(options);
  host.readFile = (file) =>
    relative(file, bindings)
      ? ts.sys.readFile(file)
      : ts.sys
          .readFile(file)
          .replace(/\bp90:/g, 'ninetieth:')
          .replace(/\bdotted\(/, 'dots(');
  const views = ['overview.ts', 'dotted-chart.ts'].map((name) => join(source, 'page/workbench', name));
  const program = ts.createProgram(views, options, host);
  const [field, query] = views.map((view) =>
    ts.formatDiagnostics(program.getSemanticDiagnostics(program.getSourceFile(view)), host),
  );
  assert.match(field, /'p90' does not exist/);
  assert.match(query, /"dotted".* is not assignable/);
});
