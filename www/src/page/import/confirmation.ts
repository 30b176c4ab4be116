// The step at which the page asks before the open analysis gives way.
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { hasFilters, hasUnsavedWork, nameOf } from '../session/view.ts';
import { saveProject } from '../workbench/save-project.ts';
import styles from './import.css';

export const confirmation: Panel = {
  id: 'confirmation',
  title: 'Confirmation',
  place: 'step',
  styles,
  shown: ({ job }) => job.kind === 'confirming',
  create({ session, watch }) {
    const sheet = h('div', { class: 'sheet import' });
    watch(['job', 'saved'], (state) => {
      const { job, name } = state;
      if (job.kind !== 'confirming') return fill(sheet);
      const { arrival, doubt } = job;
      const isUnsaved = job.losesWork && hasUnsavedWork(state);
      const canCarry = arrival && !arrival.request.project && hasFilters(state);
      const cancel = button('Cancel', () => session.act('cancel'));
      const go = !arrival ? 'Close it' : canCarry ? 'Open it without filters' : 'Open it';
      fill(
        sheet,
        h('h2', {}, arrival ? `Open ${nameOf(arrival.request.files)} in place of ${name}?` : `Close ${name}?`),
        doubt && h('p', { class: 'question' }, `${doubt} It may not be an event log.`),
        isUnsaved && h('p', { class: 'question' }, `Your work on ${name} has not been saved in a project.`),
        h(
          'div',
          { class: 'row' },
          canCarry && button('Open it with these filters', () => session.act('confirm', true)),
          button(go, () => session.act('confirm', false)),
          isUnsaved && button('Save the project', () => session.attempt(() => saveProject(session, false))),
          cancel,
        ),
      );
      cancel.focus({ preventScroll: true });
    });
    return sheet;
  },
};
