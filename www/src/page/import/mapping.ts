// The step at which the page asks what a file does not settle.
import type { Question } from '../../read/error.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import styles from './import.css';
import { optionsForm } from './options-form.ts';

export const mapping: Panel = {
  id: 'mapping',
  title: 'Mapping',
  place: 'step',
  compact: true,
  styles,
  shown: ({ phase }) => phase === 'mapping',
  create({ session, watch }) {
    const sheet = h('div', { class: 'sheet import' });
    watch(['opening'], ({ opening }) => {
      if (!opening?.problem) return fill(sheet);
      const { files, options, problem } = opening;
      const { question } = problem as Error & { question: Question };
      const form = optionsForm({
        options,
        question,
        preview: question.preview,
        submit: (answer) => session.open(files, answer),
        actions: [
          h('button', { class: 'primary' }, 'Read the log'),
          button('Cancel', () => session.cancel(), { class: 'full-only' }),
        ],
      });
      fill(sheet, h('h2', {}, 'Check how this file is read'), h('p', { class: 'question' }, problem.message), form);
      form.querySelector<HTMLElement>('.asked :is(select, input)')?.focus({ preventScroll: true });
    });
    return sheet;
  },
};
