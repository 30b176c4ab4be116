// The dialog in which a filter is put together or edited.
import type { Filter } from '#core';
import { choice } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import { adding, replacing } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { type Form, formsFor, formTitleOf } from './filter-forms.ts';

export async function openFilterDialog(session: Session, parent: HTMLElement, edited?: Filter): Promise<void> {
  const { log, filtering } = session.state;
  if (!log) return;
  const filters = edited ? filtering.filters.indexOf(edited) : filtering.filters.length;
  const [overview, attributes] = await Promise.all([log.call('overview', filters), log.call('attributes')]);
  if (!parent.checkVisibility() || parent.querySelector('dialog')) return;
  if (overview.size.events === 0) throw new Error('No case is left to filter. Undo the last filter, or remove one.');
  const open = new AbortController();
  const forms = formsFor({ session, log, filters, overview, attributes, signal: open.signal }, edited?.rule);
  const title = edited ? 'Edit the filter' : 'Add a filter';
  const [fields, problem] = [h('div', { class: 'stack' }), h('p', { class: 'warning', role: 'alert' })];
  const [keep, remove] = [h('button'), h('button')];
  // Enter presses the first, which must not invert an edited filter.
  const verbs = edited?.invert ? [remove, keep] : [keep, remove];
  verbs[0].className = 'primary';
  let form: Form;

  const own = edited && formTitleOf(edited.rule);
  if (own && !forms.has(own)) throw new Error('This filter does not apply to the cases before it. Remove it instead.');
  const kind = choice('Kind of filter', own ? [own] : [...forms.keys()], show);
  kind.disabled = Boolean(own);
  function show(): void {
    form = (forms.get(kind.value) as () => Form)();
    [keep.textContent, remove.textContent] = form.verbs ?? ['Keep these cases', 'Remove these cases'];
    problem.textContent = '';
    fill(fields, ...form.fields);
  }
  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    keep.disabled = remove.disabled = kind.disabled = true;
    try {
      const [rule, invert] = [await form.rule(), event.submitter === remove];
      if (!dialog.open) return;
      session.moveFilters(edited ? replacing(edited, () => [{ rule, invert }]) : adding(rule, invert));
      dialog.close();
    } catch (error) {
      problem.textContent = (error as Error).message;
      keep.disabled = remove.disabled = false;
      kind.disabled = Boolean(own);
    }
  }
  function onclose(): void {
    open.abort();
    dialog.remove();
  }
  const buttons = h(
    'div',
    { class: 'row' },
    ...verbs,
    button('Cancel', () => dialog.close()),
  );
  const dialog: HTMLDialogElement = h(
    'dialog',
    { class: 'card', 'aria-label': title, onclose },
    h('form', { class: 'stack', onsubmit }, h('h2', {}, title), kind, fields, problem, buttons),
  );
  show();
  parent.append(dialog);
  dialog.showModal();
}
