// The dialog in which a filter is put together.
import { button, fill, h } from '../dom.ts';
import type { Session } from '../session.ts';
import { choice } from './controls.ts';
import { type Form, formsFor } from './filter-forms.ts';
import { addFilter } from './filters.ts';

export async function openFilterDialog(session: Session, parent: HTMLElement): Promise<void> {
  const { log, model } = session.state;
  if (!log) return;
  const [overview, attributes] = await Promise.all([log.call('overview'), log.call('attributes')]);
  const forms = formsFor({ log, model, overview, attributes });
  const [fields, problem] = [h('div', { class: 'stack' }), h('p', { class: 'warning', role: 'alert' })];
  const [keep, remove] = [h('button', { class: 'primary' }), h('button')];
  let form: Form;

  const kind = choice('Kind of filter', [...forms.keys()], show);
  function show(): void {
    form = (forms.get(kind.value) as () => Form)();
    [keep.textContent, remove.textContent] = form.verbs ?? ['Keep these cases', 'Remove these cases'];
    problem.textContent = '';
    fill(fields, ...form.fields);
  }
  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      addFilter(session, await form.rule(), event.submitter === remove);
      dialog.close();
    } catch (error) {
      problem.textContent = (error as Error).message;
    }
  }
  const buttons = h(
    'div',
    { class: 'row' },
    keep,
    remove,
    button('Cancel', () => dialog.close()),
  );
  const dialog: HTMLDialogElement = h(
    'dialog',
    { class: 'card', 'aria-label': 'Add a filter', onclose: () => dialog.remove() },
    h('form', { class: 'stack', onsubmit }, h('h2', {}, 'Add a filter'), kind, fields, problem, buttons),
  );
  show();
  parent.append(dialog);
  dialog.showModal();
}
