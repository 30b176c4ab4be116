// The import report: what became of the file's rows, and the form to read it differently.
import { counted, formatCount } from '../../format.ts';
import type { ReadOptions } from '../../read/options.ts';
import type { ImportReport } from '../../read/report.ts';
import { card, inPortions } from '../controls.ts';
import { figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { eventChoice, numberKinds, renaming } from './adjustments.ts';
import styles from './import.css';
import { optionsForm } from './options-form.ts';

export const importReport: Panel = {
  id: 'import',
  title: 'Import',
  place: 'tab',
  under: [],
  needs: 'none',
  styles,
  shown: ({ log }) => log !== undefined,
  create({ session, watch }) {
    const sheet = h('div', { class: 'sheet import' });
    watch(['log'], async ({ log, source }, signal) => {
      if (!log || !source) return;
      const { report } = log;
      const open = (options: ReadOptions) => session.act('open', { files: source.files, options });
      const adjust = (changes: () => ReadOptions) => session.attempt(() => open({ ...source.options, ...changes() }));
      const form = optionsForm({
        options: source.options,
        preview: report.preview,
        submit: open,
        actions: [h('button', { class: 'primary' }, 'Read again')],
      });
      fill(
        sheet,
        overview(report),
        report.rejections.length > 0 && rejections(report),
        card('How the log is read', form),
        renaming(log, source.options, adjust),
      );
      const attributes = await log.call('attributes');
      if (signal.aborted) return;
      const cards = [
        numberKinds(attributes, source.options, adjust),
        eventChoice(log, attributes, source.options, adjust),
      ];
      sheet.append(...cards.filter((card) => card instanceof Node));
    });
    return sheet;
  },
};

function overview(report: ImportReport): HTMLElement {
  const { rows, files, summary, pairing } = report;
  const notes = [...report.cautions];
  if (pairing.joined > 0)
    notes.push(
      `${counted(pairing.joined, 'schedule, assign, suspend or resume step')} joined the activity it belongs to.`,
    );
  if (pairing.paired > 0)
    notes.unshift(`${counted(pairing.paired, 'start was', 'starts were')} paired with a complete.`);
  return card(
    'What was read',
    h('p', { class: 'note' }, files.map(({ name, format }) => `${name} (${format})`).join(', '), ` · ${summary}`),
    figures(
      ['Rows read', formatCount(rows.read)],
      ['Kept', formatCount(rows.kept)],
      ['Rejected', formatCount(rows.rejected)],
      ['Events', formatCount(report.events)],
      ['Cases', formatCount(report.cases)],
      ['Activities', formatCount(report.activities)],
      ['Variants', formatCount(report.variants)],
      ['Tied times', formatCount(report.ties), 'Events with the same time as the one before'],
      ['Duplicates', formatCount(report.duplicates), 'Events that equal another of their case in every column'],
    ),
    notes.length > 0 && h('ul', { class: 'notes' }, ...notes.map((note) => h('li', {}, note))),
  );
}

function rejections({ rejections: all, files, rows }: ImportReport): HTMLElement {
  const line = (tag: 'th' | 'td', ...cells: string[]) =>
    h('tr', {}, ...cells.slice(files.length > 1 ? 0 : 1).map((cell) => h(tag, {}, cell)));
  const body = h('tbody');
  const more = inPortions(body, all, ({ file, row, column, cause }) => line('td', file, `${row}`, column, cause));
  return card(
    all.length < rows.rejected ? `The first ${formatCount(all.length)} rejected rows` : 'Rejected rows',
    h(
      'div',
      { class: 'rejections', tabindex: 0, role: 'group', 'aria-label': 'Rejected rows' },
      h('table', {}, h('thead', {}, line('th', 'File', 'Row', 'Column', 'Cause')), body),
      more,
    ),
  );
}
