// The step at which the page asks what a file does not settle.
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import styles from './import.css';
import { optionsForm } from './options-form.ts';

export const mapping: Panel = {
  id: 'mapping',
  title: 'Mapping',
  place: 'step',
  styles,
  shown: ({ job }) => job.kind === 'asking',
  create({ session, watch }) {
    const sheet = h('div', { class: 'sheet import' });
    watch(['job'], ({ job }) => {
      if (job.kind !== 'asking') return fill(sheet);
      const { request, message, question } = job;
      const form = optionsForm({
        options: request.options,
        question,
        preview: question.preview,
        submit: (answer) => session.act('answer', answer),
        actions: [h('button', { class: 'primary' }, 'Read the log'), button('Cancel', () => session.act('cancel'))],
      });
      const answers = question.answers?.map(({ label, example, options }) => {
        const onclick = () => session.act('answer', { ...request.options, ...options });
        return h('button', { type: 'button', onclick }, h('strong', {}, label), example && h('span', {}, example));
      });
      fill(
        sheet,
        h('h2', {}, 'Check how this file is read'),
        h('p', { class: 'question' }, message),
        answers && h('div', { class: 'answers', role: 'group', 'aria-label': 'Answers' }, ...answers),
        form,
      );
      sheet.querySelector<HTMLElement>('.answers button, .asked :is(select, input)')?.focus({ preventScroll: true });
    });
    return sheet;
  },
};
