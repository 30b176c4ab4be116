// The import report: what became of the file's rows, and the form to read it differently.
import { counted, formatCount, formatDate } from '../../format.ts';
import type { ImportReport } from '../../read/report.ts';
import { card, inPortions } from '../controls.ts';
import { button, figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import styles from './import.css';
import { optionsForm } from './options-form.ts';

export const importReport: Panel = {
  id: 'import',
  title: 'Import',
  place: 'tab',
  needs: 'none',
  styles,
  shown: ({ log }) => log !== undefined,
  create({ session, watch }) {
    const sheet = h('div', { class: 'sheet import' });
    watch(['log'], ({ log, source }) => {
      if (!log || !source) return;
      const { report } = log;
      const form = optionsForm({
        options: source.options,
        preview: report.preview,
        submit: (options) => session.act('open', { files: source.files, options }),
        actions: [h('button', { class: 'primary' }, 'Read again')],
      });
      fill(
        sheet,
        overview(report),
        report.rejections.length > 0 && rejections(report),
        card('How the log is read', form),
      );
    });
    return sheet;
  },
};

/** Lost rows and false dates change the model, so they are mentioned above every tab until the report is opened. */
export const importSummary: Panel = {
  id: 'import-summary',
  title: 'Import',
  place: 'bar',
  shown: ({ log, tab, reportSeen }) =>
    log !== undefined && tab !== 'import' && !reportSeen && faults(log.report).length > 0,
  create({ session, watch }) {
    const text = h('span', { class: 'warning' });
    watch(['log'], ({ log }) => (text.textContent = log ? `${faults(log.report).join(', and ')}.` : ''));
    const open = button('See the import report', () => session.act('showTab', 'import'), { class: 'link' });
    return h('p', { class: 'row' }, text, open);
  },
};

function faults({ rows, placeholders }: ImportReport): string[] {
  return [
    rows.rejected > 0 && `${formatCount(rows.rejected)} of ${counted(rows.read, 'row')} could not be read`,
    placeholders > 0 && `${counted(placeholders, 'event has', 'events have')} a placeholder date`,
  ].filter((fault) => fault !== false);
}

function overview(report: ImportReport): HTMLElement {
  const { rows, files, period, pairing } = report;
  // The rejections have a table of their own.
  const notes = report.warnings.filter((warning) => !/^(Rejected |Of [\d,]+ rows? read)/.test(warning));
  if (pairing.paired > 0)
    notes.unshift(`${counted(pairing.paired, 'start was', 'starts were')} paired with a complete.`);
  return card(
    'What was read',
    h(
      'p',
      { class: 'note' },
      files.map(({ name, format }) => `${name} (${format})`).join(', '),
      period && ` · ${period.map(formatDate).join(' to ')}`,
    ),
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
