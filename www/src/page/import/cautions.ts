// The warnings that bear on results, above every tab until the import report is opened, and in embeds for good.
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import styles from './cautions.css';

export const importCautions: Panel = {
  id: 'import-summary',
  title: 'Import',
  place: 'bar',
  styles,
  shown: ({ log, tab, reportSeen }) =>
    log !== undefined && tab !== 'import' && !reportSeen && log.report.cautions.length > 0,
  create({ session, watch }) {
    const text = h('p', { class: 'cautions', tabindex: 0, role: 'group', 'aria-label': 'Warnings about the log' });
    const open = button('See the import report', () => session.act('showTab', 'import'), { class: 'link full-only' });
    const said = (caution: string) => h('span', { class: 'warning' }, `${caution} `);
    watch(['log'], ({ log }) => fill(text, ...(log?.report.cautions ?? []).map(said), open));
    return text;
  },
};
