import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportModel, mine, read } from 'traceflock';
import { openPage } from '../support/browser.ts';
import { awkwardNames, diamond, tangled } from '../support/logs.ts';
import { dataPath, needsData, root } from '../support/paths.ts';

/** Runs in the page. */
async function importBpmn(xml) {
  const viewer = new window.BpmnJS({ container: document.body });
  const { warnings } = await viewer.importXML(xml);
  const elements = viewer.get('elementRegistry').filter((element) => element.parent);
  return {
    warnings: warnings.map(({ message }) => message),
    shapes: elements
      .filter((e) => !e.waypoints)
      .map(({ x, y, width, height, businessObject: { name } }) => ({ x, y, width, height, name })),
    flows: elements.flatMap((e) => (e.waypoints ? [e.waypoints.map(({ x, y }) => ({ x, y }))] : [])),
  };
}

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const boxOf = (p, q) => ({
  x: Math.min(p.x, q.x),
  y: Math.min(p.y, q.y),
  width: Math.abs(p.x - q.x),
  height: Math.abs(p.y - q.y),
});

for (const [name, input, miner, needs = {}] of [
  ['parallel steps and awkward names', { traces: diamond.map((trace) => [...trace, ...awkwardNames]) }, 'swarm'],
  ['loops', { traces: tangled() }, 'swarm'],
  ['an automaton', { traces: tangled() }, 'skeletal'],
  ['Sepsis', dataPath('logs/sepsis.xes.gz'), 'swarm', needsData],
]) {
  test(`bpmn-js imports ${name} without a warning, and nothing lies on a shape`, needs, async (t) => {
    const log = await read(input);
    t.after(() => log.close());
    const { model } = await mine(log, { miner, effort: 0.03 });
    const xml = await exportModel(model, 'bpmn');
    const page = await openPage(t, 'about:blank');
    await page.addScriptTag({ path: join(root, 'node_modules/bpmn-js/dist/bpmn-viewer.production.min.js') });
    const { warnings, shapes, flows } = await page.evaluate(importBpmn, xml);

    assert.deepEqual(warnings, []);
    assert.equal(flows.length, xml.match(/<sequenceFlow/g).length);
    const labels = (model.tasks ?? model.states).flatMap(({ label }) => label ?? []);
    assert.deepEqual(new Set(shapes.flatMap((shape) => shape.name ?? [])), new Set(labels));
    const segments = flows.flatMap((points) => points.slice(1).map((point, index) => boxOf(points[index], point)));
    for (const shape of shapes) {
      assert.deepEqual(
        [...shapes, ...segments].filter((other) => overlap(shape, other)),
        [shape],
      );
    }
  });
}
