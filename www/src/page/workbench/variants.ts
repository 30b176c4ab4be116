// The variants by their share. The chosen one lights its way through the model.
import type { VariantRow } from '../../engine/analysis-types.ts';
import { counted, formatDuration, formatShare } from '../../format.ts';
import { inPortions, note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { addFilter, selectedCases } from './filters.ts';
import { inTurn, isAlignable, ModelBeside, whyNotAlignable } from './model-beside.ts';
import { Table } from './table.ts';

export const variants: Panel = {
  id: 'variants',
  title: 'Variants',
  place: 'tab',
  shown: ({ log }) => log !== undefined,
  create({ session, watch }) {
    const table = new Table(session, 'Variants');
    const [about, fit] = [h('div', { class: 'stack' }), note('')];
    const beside = new ModelBeside(session, 'variants', [about, table.element]);
    let chosen: { row: VariantRow; rank: number } | undefined;

    watch(['revision'], () => {
      chosen = undefined;
      fill(about);
    });

    const light = watch(['model', 'phase', 'revision'], async ({ log, model }, signal) => {
      // The list chooses its first row as soon as it has one.
      if (!chosen && selectedCases(session.state) > 0) return;
      if (!log || !chosen || !isAlignable(model)) {
        fit.textContent = whyNotAlignable(session.state);
        return beside.show(model);
      }
      const { row, rank } = chosen;
      fit.textContent = '';
      const found = await inTurn(signal, () => log.call('way', { model, variant: row.variant }));
      if (!found) return;
      const [{ nodes, arcs }, fits] = found;
      const otherwise =
        nodes.length > 0 ? 'It deviates; the nearest way through the model is lit.' : 'The model has no way for it.';
      fit.textContent = fits ? 'It fits the model.' : otherwise;
      beside.show(model, { path: { nodes, edges: arcs }, legend: `Rare to frequent; variant ${rank} is lit` });
    });

    function choose(row: VariantRow, index: number): void {
      chosen = { row, rank: index + 1 };
      const rule = { variants: [row.activities] };
      const lasting = row.duration ? `, median ${formatDuration(row.duration.median)}` : '';
      const trace = h('ol', { class: 'chips trace', tabindex: 0, 'aria-label': 'Its activities' });
      const more = inPortions(trace, withoutRepeats(row.activities), (name) => h('li', {}, name));
      fill(
        about,
        h(
          'div',
          { class: 'row' },
          h('h2', {}, `Variant ${index + 1}: ${counted(row.cases, 'case')}${lasting}`),
          button('Keep', () => addFilter(session, rule)),
          button('Remove', () => addFilter(session, rule, true)),
        ),
        trace,
        more,
        fit,
      );
      light();
    }

    watch(['revision'], async ({ log }) => {
      if (!log) return;
      const cases = selectedCases(session.state);
      await table.show<VariantRow>({
        rows: (rows) => log.call('variantRows', rows),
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
