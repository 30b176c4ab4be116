import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

export const waitingProject: Panel = {
  id: 'project',
  title: 'Project',
  place: 'bar',
  shown: ({ project }) => project !== undefined,
  create({ session, watch }) {
    const text = h('p');
    watch(['project'], ({ project }) =>
      fill(text, `This project is waiting for a log. Open ${project?.log.name}, or a newer one.`),
    );
    const forget = button('Close the project', () => session.act('closeProject'));
    return h('div', { class: 'row' }, text, h('label', { class: 'button', for: 'file' }, 'Open a log…'), forget);
  },
};
