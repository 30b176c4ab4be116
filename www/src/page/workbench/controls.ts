// Small controls that the workbench's views share.
import { formatCount } from '../../format.ts';
import { button, type Child, fill, h } from '../dom.ts';

/** A drop-down list. Given an object, its keys are the values and its values the texts. */
export function choice(
  label: string,
  options: string[] | Record<string, string>,
  onchange?: () => unknown,
): HTMLSelectElement {
  const entries = Array.isArray(options) ? options.map((text) => [text, text]) : Object.entries(options);
  return h(
    'select',
    { 'aria-label': label, onchange },
    ...entries.map(([value, text]) => h('option', { value }, text)),
  );
}

export const note = (text: Child): HTMLElement => h('p', { class: 'note' }, text);

export const card = (title: string, ...content: Child[]): HTMLElement =>
  h('section', { class: 'card stack' }, h('h2', {}, title), ...content);

/** A link that stays pressed until it, or another such link in `group`, is clicked. */
export function toggleIn(group: HTMLElement, label: string, onToggle: (pressed: boolean) => void): HTMLButtonElement {
  const toggle = () => {
    const pressed = link.getAttribute('aria-pressed') !== 'true';
    group.querySelector('[aria-pressed=true]')?.setAttribute('aria-pressed', 'false');
    link.setAttribute('aria-pressed', `${pressed}`);
    onToggle(pressed);
  };
  const link = button(label, toggle, { class: 'link', 'aria-pressed': 'false' });
  return link;
}

/** A bar that is `share` of its track. */
export function meter(share: number, kind = ''): HTMLElement {
  const bar = h('i');
  bar.style.width = `${100 * share}%`;
  return h('span', { class: `meter ${kind}` }, bar);
}

type Counted = [text: string, cases: number];

/** Texts to tick, with a search box. What is ticked stays so while the search changes. */
export function checklist(find: (search: string) => Counted[] | Promise<Counted[]>) {
  const ticked = new Set<string>();
  const list = h('div', { class: 'checklist', role: 'group', 'aria-label': 'Values, with their cases' });
  const entry = ([text, cases]: Counted) => {
    const onchange = () => ticked.delete(text) || ticked.add(text);
    const box = h('input', { type: 'checkbox', checked: ticked.has(text), onchange });
    return h('label', {}, box, h('span', {}, text), h('span', { class: 'note' }, formatCount(cases)));
  };
  const refresh = () =>
    Promise.resolve(find(search.value)).then(
      (found) => fill(list, ...found.map(entry), found.length === 0 && note('Nothing matches.')),
      (error: Error) => fill(list, note(error.message)),
    );
  const search: HTMLInputElement = h('input', {
    type: 'search',
    placeholder: 'Search',
    'aria-label': 'Search',
    oninput: refresh,
  });
  void refresh();
  return {
    fields: [search, list],
    ticked(): string[] {
      if (ticked.size === 0) throw new Error('Tick at least one.');
      return [...ticked];
    },
  };
}
