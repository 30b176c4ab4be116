// The PSOMiner paper's figures 5, 6 and 8, as dot plots with a row for each reference model.
import { scaleLinear, scaleSqrt } from 'd3-scale';
import { symbol, symbolsFill } from 'd3-shape';
import { svg, toMarkup } from '../../www/src/draw/svg.ts';
import { MINERS, RIVALS, STRATEGIES, strategyTitle } from './parts.ts';

/** Okabe and Ito's, which stay apart under colour blindness. Each series has its own shape too. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const [WIDTH, LEFT, RIGHT, TOP, LEGEND] = [840, 160, 670, 40, 700];

function dotPlot({ title, models, miners, titleOf = (miner) => MINERS[miner].title, value, scale }) {
  const rowHeight = 10 + 5 * miners.length;
  const bottom = TOP + rowHeight * models.length;
  const dots = models.flatMap((model, row) =>
    miners.map((miner, series) => ({ row, series, value: value(miner, model) })),
  );
  const shown = dots.filter(({ value }) => Number.isFinite(value));
  const x = scale([0, Math.max(1e-3, ...shown.map(({ value }) => value))], [LEFT + 10, RIGHT - 10]).nice(5);
  const text = (words, x, y, anchor) => svg('text', { x, y: y + 4, 'text-anchor': anchor }, words);
  const mark = (series, x, y) =>
    svg('path', {
      d: symbol(symbolsFill[series], 42)(),
      fill: COLOURS[series],
      transform: `translate(${x.toFixed(1)} ${y})`,
    });
  const bands = models.flatMap((model, row) => [
    row % 2 === 0 &&
      svg('rect', { x: 8, y: TOP + row * rowHeight, width: RIGHT - 8, height: rowHeight, fill: '#f2f3f5' }),
    text(model, LEFT - 6, TOP + (row + 0.5) * rowHeight, 'end'),
  ]);
  const axis = x
    .ticks(5)
    .flatMap((tick) => [
      svg('path', { d: `M${x(tick).toFixed(1)} ${TOP}V${bottom}`, stroke: '#d0d3d8' }),
      text(x.tickFormat(5)(tick), x(tick).toFixed(1), bottom + 12, 'middle'),
    ]);
  const legend = miners.flatMap((miner, series) => [
    mark(series, LEGEND - 8, TOP + 10 + 20 * series),
    text(titleOf(miner), LEGEND + 4, TOP + 10 + 20 * series),
  ]);
  const height = bottom + 30;
  return toMarkup(
    svg(
      'svg',
      {
        viewBox: `0 0 ${WIDTH} ${height}`,
        width: WIDTH,
        height,
        role: 'img',
        'font-family': 'sans-serif',
        'font-size': 12,
      },
      svg('title', {}, title),
      svg('rect', { width: WIDTH, height, fill: 'white' }),
      svg('g', { 'font-weight': 'bold' }, text(title, LEFT, 18)),
      svg('g', {}, ...bands),
      svg('g', {}, ...axis),
      svg(
        'g',
        {},
        ...shown.map(({ row, series, value }) => mark(series, x(value), TOP + row * rowHeight + 7.5 + 5 * series)),
      ),
      svg('g', {}, ...legend),
    ),
  );
}

/** The name and the text of each file. */
export function plots(results, models) {
  const fitness = (miner, model) => results.get('clean', miner, model).fitness;
  const best = (model) => Math.max(...STRATEGIES.map((miner) => fitness(miner, model) ?? -Infinity));
  return Object.entries({
    'fitness.svg': {
      title: 'Mean best fitness, as the distance below the best of the four (square-root scale)',
      miners: STRATEGIES,
      titleOf: strategyTitle,
      value: (miner, model) => best(model) - fitness(miner, model),
      scale: scaleSqrt,
    },
    'generations.svg': {
      title: 'Mean generation that reached the best fitness (square-root scale)',
      miners: STRATEGIES,
      titleOf: strategyTitle,
      value: (miner, model) => results.get('clean', miner, model).generation,
      scale: scaleSqrt,
    },
    'noisy.svg': {
      title: 'Mean F-score by formula 15 on the noisy logs',
      miners: RIVALS,
      value: (miner, model) => results.get('noisy', miner, model).fScore,
      scale: scaleLinear,
    },
  }).map(([name, plot]) => [name, dotPlot({ ...plot, models })]);
}
