import assert from 'node:assert/strict';
import { test } from 'node:test';
import { randomInt, randomLcg } from 'd3-random';
import { factor, inWords } from '../../www/src/draw/bindings.ts';
import { placeProcess } from '../../www/src/draw/bpmn-layout.ts';
import { fits } from '../../www/src/draw/fits.ts';
import { flowOrder } from '../../www/src/draw/flow-order.ts';
import { folded } from '../../www/src/draw/fold.ts';
import { layOut } from '../../www/src/draw/layout.ts';
import { boxOf } from '../../www/src/draw/measure.ts';
import { diagramOf } from '../../www/src/draw/model-diagram.ts';

import { standaloneSvg } from '../../www/src/draw/standalone.ts';

const below = (
  (source) => (bound) =>
    randomInt.source(source)(bound)()
)(randomLcg(0.3));
const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Every set of tasks that holds exactly one from each subset. */
function bindingsOf(subsets) {
  const tasks = [...new Set(subsets.flat())].sort();
  const all = several(2 ** tasks.length, (bits) => tasks.filter((_, index) => (bits >> index) & 1));
  return all.filter((chosen) => subsets.every((subset) => subset.filter((task) => chosen.includes(task)).length === 1));
}

function expand(binding) {
  if (binding.kind === 'task') return [[binding.task]];
  if (binding.kind === 'tangle') return bindingsOf(binding.subsets);
  const parts = binding.parts.map(expand);
  return binding.kind === 'xor'
    ? parts.flat()
    : parts.reduce((sets, part) => sets.flatMap((set) => part.map((more) => [...set, ...more])));
}

const randomCondition = () => {
  const subsets = several(1 + below(4), () => [...new Set(several(1 + below(4), () => 2 + below(6)))].sort());
  return [...new Map(subsets.map((subset) => [subset.join(), subset])).values()];
};

test('a factored condition has the same bindings', () => {
  const listed = (sets) => sets.map((set) => set.toSorted().join()).sort();
  for (const subsets of several(2000, randomCondition)) {
    assert.deepEqual(listed(expand(factor(subsets))), listed(bindingsOf(subsets)), JSON.stringify(subsets));
  }
});

test('overlapping subsets read as a choice between a block and a task', () => {
  assert.equal(
    inWords(
      factor([
        [0, 2],
        [1, 2],
      ]),
      (task) => 'abc'[task],
    ),
    '(a and b) or c',
  );
  assert.equal(
    inWords(factor([[0], [1, 2]]), (task) => 'abc'[task]),
    'a and (b or c)',
  );
});

test("a loop's way back is its rarest edge", () => {
  const edges = [
    [0, 2, 0.9],
    [0, 1, 0.5],
    [1, 2, 0.5],
    [2, 3, 1],
    [3, 1, 0.1],
    [3, 4, 1],
  ].map(([from, to, weight]) => ({ from, to, weight }));
  assert.deepEqual(flowOrder({ nodes: several(5, () => ({})), edges }), [0, 1, 2, 3, 4]);
});

function assertWellPlaced({ diagram: { nodes, edges }, layout }) {
  const boxes = nodes.map(boxOf);
  const near = ([x, y], node, wider, taller) =>
    Math.abs(x - layout.nodes[node][0]) < (boxes[node].width + wider) / 2 &&
    Math.abs(y - layout.nodes[node][1]) < (boxes[node].height + taller) / 2;
  const shown = [...nodes.keys()].filter((node) => !nodes[node].hidden);
  for (const node of shown) {
    const [[x, y], { width, height }] = [layout.nodes[node], boxes[node]];
    assert.ok(x > width / 2 && x + width / 2 < layout.width && y > height / 2 && y + height / 2 < layout.height);
    for (const other of shown.filter((other) => other < node)) assert.ok(!near([x, y], other, width, height));
  }
  edges.forEach(({ from, to }, edge) => {
    const { points } = layout.edges[edge];
    assert.ok(nodes[from].hidden || nodes[to].hidden || (near(points[0], from, 3, 3) && near(points.at(-1), to, 3, 3)));
  });
}

test('in any layout the nodes lie apart and inside, and each edge joins its nodes, be it turned, folded or anchored', () => {
  for (const size of several(25, (index) => 3 + index)) {
    const states = several(size, (index) => ({
      label: index < 2 ? null : 'word '.repeat(1 + below(12)),
      count: 1 + below(99),
    }));
    const pairs = new Set(several(size * (1 + below(4)), () => `${[below(size), 1 + below(size - 1)]}`));
    const arcs = [...pairs]
      .map((pair) => pair.split(',').map(Number))
      .map(([from, to]) => ({ from, to, count: below(99), probability: 0.5 }));
    const diagram = diagramOf({ kind: 'automaton', states, arcs });
    const layout = layOut(diagram);
    assert.ok(fits(layout, diagram));
    const turned = { diagram, layout: layOut(diagram, { direction: 'right' }) };
    const fewer = { ...diagram, nodes: diagram.nodes.map((node, index) => ({ ...node, hidden: index % 3 === 2 })) };
    const anchored = layOut(fewer, { anchors: layout.nodes });
    [{ diagram, layout }, turned, folded(turned), { diagram: fewer, layout: anchored }].forEach(assertWellPlaced);
    const shown = [...diagram.nodes.keys()].filter((node) => !fewer.nodes[node].hidden);
    for (const [a, b] of shown.flatMap((a) => shown.map((b) => [a, b]))) {
      if (layout.nodes[a][1] < layout.nodes[b][1]) assert.ok(anchored.nodes[a][1] <= anchored.nodes[b][1]);
      if (anchored.nodes[a][1] === anchored.nodes[b][1] && layout.nodes[a][0] < layout.nodes[b][0])
        assert.ok(anchored.nodes[a][0] < anchored.nodes[b][0]);
    }
  }
});

test('the file of a dense model has every arc', () => {
  const states = several(40, (index) => ({ label: index < 2 ? null : `${index}`, count: 9 }));
  const arcs = several(38 * 38, (n) => ({
    from: 2 + Math.floor(n / 38),
    to: 2 + (n % 38),
    count: 1,
    probability: 0.1,
  }));
  const diagram = diagramOf({ kind: 'automaton', states, arcs });
  const drawn = standaloneSvg({ diagram, layout: layOut(diagram) }).match(/data-edge="\d+"/g);
  assert.equal(new Set(drawn).size, arcs.length);
});

test('a path of thousands of steps is laid out from top to bottom', () => {
  const nodes = several(2000, () => ({ shape: 'silent' }));
  const layout = layOut({ nodes, edges: several(1999, (from) => ({ from, to: from + 1, weight: 1 })) });
  assert.ok(layout.nodes.every(([, y], node) => node === 0 || y > layout.nodes[node - 1][1]));
});

test('the flows of a process too dense for a lane each still join their shapes and cross none', () => {
  const nodes = several(200, (node) => ({ kind: 'task', name: node % 3 ? 'Step' : null }));
  const jumps = several(400, () => [below(200), 1 + below(199)]).filter(([from, to]) => from !== to);
  const flows = [...several(199, (from) => [from, from + 1]), ...jumps];
  const placed = placeProcess({ nodes, flows });
  const touching = (p, q, reach) =>
    placed.nodes.flatMap((box, node) =>
      [0, 1].every((i) => Math.max(p[i], q[i]) + reach > box[i] && Math.min(p[i], q[i]) - reach < box[i] + box[i + 2])
        ? node
        : [],
    );
  placed.flows.forEach((points, flow) => {
    assert.deepEqual(
      [points[0], points.at(-1)].flatMap((end) => touching(end, end, 1)),
      flows[flow],
    );
    assert.deepEqual(
      points.slice(1).flatMap((point, before) => touching(points[before], point, 0)),
      [],
    );
  });
});
