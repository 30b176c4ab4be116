// The variants by their share. The chosen one lights its way through the model.
import type { VariantRow } from '#core';
import { counted, formatDuration, formatShare } from '../../format.ts';
import { mapOf } from '../../model.ts';
import { inPortions, note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { adding } from '../session/filtering.ts';
import { selectedCases } from '../session/view.ts';
import { askModel, whyNoAnswer } from './ask-model.ts';
import { ModelBeside } from './model-beside.ts';
import { Table } from './table.ts';

export const variants: Panel = {
  id: 'variants',
  title: 'Variants',
  place: 'tab',
  under: ['cases'],
  canvas: 'model',
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const table = new Table(session, 'Variants');
    const [about, fit] = [h('div', { class: 'stack' }), note('')];
    const beside = new ModelBeside(context, 'variants', [about, table.element]);
    let chosen: { row: VariantRow; rank: number } | undefined;

    watch(['filtering'], () => {
      chosen = undefined;
      fill(about);
    });

    const light = watch(['shown', 'filtering'], async (state, signal) => {
      // The list chooses its first row as soon as it has one.
      if (!chosen) return beside.draw();
      const { row, rank } = chosen;
      fit.textContent = '';
      const found = await askModel(session, signal, (log, model) => log.call('way', model, row.variant));
      if (!found) {
        fit.textContent = state.shown ? whyNoAnswer(state) : '';
        return beside.show(state);
      }
      const { nodes, arcs, fits } = found;
      if (!mapOf(state.shown))
        fit.textContent = fits ? 'It fits the model.' : 'It deviates. Only the steps that it performs are lit.';
      beside.show(state, { path: { nodes, edges: arcs, legend: `Variant ${rank} is lit` } });
    });

    function choose(row: VariantRow, index: number): void {
      chosen = { row, rank: index + 1 };
      const rule = { variants: [row.activities] };
      const lasting = row.duration ? `, median ${formatDuration(row.duration.median, session.state.isWorking)}` : '';
      const trace = h('ol', { class: 'chips trace', tabindex: 0, 'aria-label': 'Its activities' });
      const more = inPortions(trace, withoutRepeats(row.activities), (name) => h('li', {}, name));
      fill(
        about,
        h(
          'div',
          { class: 'row' },
          h('h2', {}, `Variant ${index + 1}: ${counted(row.cases, 'case')}${lasting}`),
          button('Keep', () => session.moveFilters(adding(rule))),
          button('Remove', () => session.moveFilters(adding(rule, true))),
        ),
        trace,
        more,
        fit,
      );
      light();
    }

    watch(['filtering'], async ({ log }) => {
      if (!log) return;
      const cases = selectedCases(session.state);
      await table.show<VariantRow>({
        rows: (from, count) => log.call('variants', from, count),
        columns: [
          { title: 'Variant', value: (_, index) => index + 1 },
          { title: 'Cases', format: 'count', value: (row) => row.cases },
          {
            title: 'Share',
            format: 'share',
            value: (row) => row.cases / cases,
            cell: (row) => percent(row.cases / cases),
          },
          { title: 'Events', format: 'count', value: (row) => row.activities.length },
          log.report.period !== null && {
            title: 'Median duration',
            format: 'duration',
            value: (row) => row.duration?.median,
          },
          { title: 'Activities', only: 'file', value: (row) => row.activities.join(' → ') },
        ],
        choose,
        opens: true,
      });
    });
    return beside.element;
  },
};

/** "a", "b", "b" as "a", "b × 2". */
function withoutRepeats(trace: string[]): string[] {
  const starts = [...trace.keys()].filter((index) => trace[index] !== trace[index - 1]);
  return starts.map((start, run) => {
    const times = (starts[run + 1] ?? trace.length) - start;
    return times > 1 ? `${trace[start]} × ${times}` : trace[start];
  });
}

/** Most variants are rare, so their shares need a decimal. */
const percent = (share: number) =>
  share < 0.1 ? (share < 0.001 ? '<0.1%' : `${(100 * share).toFixed(1)}%`) : formatShare(share);
