// The dialog in which a filter is put together or edited.
import type { Filter } from '#core';
import { choice } from '../controls.ts';
import { fill, h } from '../dom.ts';
import { addingAll, replacing } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { openDialog } from './dialog.ts';
import { type Form, formsFor, formTitleOf } from './filter-forms.ts';

interface Purpose {
  edited?: Filter;
  /** Takes the filter in place of the stack. It is then a question about each case, and hides nothing. */
  ask?(filter: Filter): void;
}

export async function openFilterDialog(session: Session, parent: HTMLElement, { edited, ask }: Purpose = {}) {
  const { log, filtering } = session.state;
  if (!log) return;
  const filters = edited ? filtering.filters.indexOf(edited) : filtering.filters.length;
  const [overview, attributes] = await Promise.all([log.call('overview', filters), log.call('attributes')]);
  if (overview.size.events === 0) throw new Error('No case is left to filter. Undo the last filter, or remove one.');
  const open = new AbortController();
  const subject = { session, log, filters, overview, attributes, signal: open.signal, hides: !ask };
  const forms = formsFor(subject, edited?.rule);
  const [fields, keep, remove] = [h('div', { class: 'stack' }), h('button'), h('button')];
  let form: Form;

  const own = edited && formTitleOf(edited.rule);
  if (own && !forms.has(own)) throw new Error('This filter does not apply to the cases before it. Remove it instead.');
  const kind = choice('Kind of filter', own ? [own] : [...forms.keys()], show);
  kind.disabled = Boolean(own);
  function show(): void {
    form = (forms.get(kind.value) as () => Form)();
    const usual = ask ? ['Count these cases', 'Count the others'] : ['Keep these cases', 'Remove these cases'];
    [keep.textContent, remove.textContent] = form.verbs ?? usual;
    fill(fields, ...form.fields);
  }
  async function submit(verb: HTMLElement | null): Promise<void> {
    const filter = { rule: await form.rule(), invert: verb === remove };
    if (open.signal.aborted) return;
    if (ask) ask(filter);
    else session.moveFilters(edited ? replacing(edited, () => [filter]) : addingAll([filter]));
  }
  show();
  const title = edited ? 'Edit the filter' : ask ? 'Which cases count as yes?' : 'Add a filter';
  // Enter must not invert an edited filter.
  openDialog(parent, title, [kind, fields], edited?.invert ? [remove, keep] : [keep, remove], submit, open);
}
