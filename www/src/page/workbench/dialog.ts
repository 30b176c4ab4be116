// A form in a modal dialog.
import { button, type Child, h } from '../dom.ts';

/**
 * `submit` is given the one of `verbs` that was pressed, and may throw what the user must still do. Enter presses the
 * first. `open` is aborted when the dialog closes.
 */
export function openDialog(
  parent: HTMLElement,
  title: string,
  content: Child[],
  verbs: HTMLButtonElement[],
  submit: (verb: HTMLElement | null) => unknown,
  open = new AbortController(),
): void {
  if (!parent.checkVisibility() || parent.querySelector('dialog')) return open.abort();
  const problem = h('p', { class: 'warning', role: 'alert' });
  const fields = h('fieldset', { class: 'stack', onchange: () => (problem.textContent = '') }, ...content);
  verbs[0].className = 'primary';
  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const lock = (locked: boolean) => [fields, ...verbs].forEach((part) => (part.disabled = locked));
    lock(true);
    try {
      await submit(event.submitter);
      dialog.close();
    } catch (error) {
      problem.textContent = (error as Error).message;
      lock(false);
    }
  }
  function onclose(): void {
    open.abort();
    dialog.remove();
  }
  const cancel = button('Cancel', () => dialog.close());
  const dialog: HTMLDialogElement = h(
    'dialog',
    { class: 'card', 'aria-label': title, onclose },
    h(
      'form',
      { class: 'stack', onsubmit },
      h('h2', {}, title),
      fields,
      problem,
      h('div', { class: 'row' }, ...verbs, cancel),
    ),
  );
  parent.append(dialog);
  dialog.showModal();
}
