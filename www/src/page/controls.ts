// Small controls that panels share.
import type { Page } from '#core';
import { formatCount } from '../format.ts';
import { abortable, Latest } from '../latest.ts';
import { button, type Child, fill, h, REPEATS } from './dom.ts';

const PORTION = 200;

export const option = (value: string, text = value): HTMLOptionElement => h('option', { value }, text);

/** A drop-down list. Given an object, its keys are the values and its values the texts. */
export function choice(
  label: string,
  options: string[] | Record<string, string>,
  onchange?: () => unknown,
): HTMLSelectElement {
  const entries = Array.isArray(options) ? options.map((text) => [text, text]) : Object.entries(options);
  return h('select', { 'aria-label': label, onchange }, ...entries.map(([value, text]) => option(value, text)));
}

export const note = (text: Child): HTMLElement => h('p', { class: 'note' }, text);

export const card = (title: string, ...content: Child[]): HTMLElement =>
  h('section', { class: 'card stack' }, h('h2', {}, title), ...content);

/** Replaces an element's controls. If one has the focus, it goes to the new one of the same label. */
export function refill(element: HTMLElement, ...children: Child[]): void {
  const focused = element.querySelector(':focus')?.ariaLabel;
  fill(element, ...children);
  [...element.querySelectorAll<HTMLElement>('[aria-label]')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}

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

/** Puts the `first` items in `parent`, and returns a button for more. Thousands at once would hold up the page. */
export function inPortions<Item>(
  parent: HTMLElement,
  items: Item[],
  render: (item: Item, index: number) => Node,
  first = PORTION,
): HTMLButtonElement {
  let shown = 0;
  const add = (count: number) => {
    parent.append(...items.slice(shown, shown + count).map((item, nth) => render(item, shown + nth)));
    shown += count;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${formatCount(items.length - shown)} left)`;
  };
  const more = button('', () => add(Math.max(PORTION, Math.min(shown, 5 * PORTION))), { class: 'link', ...REPEATS });
  add(first);
  return more;
}

/** A bar that is `share` of its track. */
export function meter(share: number, kind = ''): HTMLElement {
  const bar = h('i');
  bar.style.setProperty('--share', `${100 * share}%`);
  return h('span', { class: `meter ${kind}` }, bar);
}

/** A text, and its cases. */
interface Counted {
  value: string;
  cases?: number;
}

/** Gives the first `count` texts that contain `search`. */
type Find = (search: string, count: number) => Page<Counted> | Promise<Page<Counted>>;

export const findingIn =
  (all: Counted[]): Find =>
  (search, count) => {
    const found = all.filter(({ value }) => value.toLowerCase().includes(search.toLowerCase()));
    return { total: found.length, rows: found.slice(0, count) };
  };

/** Texts to tick, with a search box. What is ticked stays so while the search changes. */
export function checklist(find: Find, given: string[] = []) {
  const ticked = new Set(given);
  const list = h('div', { class: 'checklist', role: 'group', 'aria-label': 'Values, with their cases' });
  const entry = ({ value, cases }: Counted) => {
    const onchange = () => ticked.delete(value) || ticked.add(value);
    const box = h('input', { type: 'checkbox', checked: ticked.has(value), onchange });
    return h(
      'label',
      {},
      box,
      h('span', {}, value),
      h('span', { class: 'note' }, cases === undefined ? '' : formatCount(cases)),
    );
  };
  let wanted = PORTION;
  const more = button('', () => refresh(wanted + 5 * PORTION), { class: 'link', hidden: true, ...REPEATS });
  const show = ({ total, rows }: Page<Counted>) => {
    const unlisted = search.value ? [] : given.filter((text) => !rows.some(({ value }) => value === text));
    const all = [...unlisted.map((value) => ({ value })), ...rows];
    fill(list, ...all.map(entry), all.length === 0 && note('Nothing matches.'));
    more.hidden = rows.length >= total;
    more.textContent = `Show more (${formatCount(total - rows.length)} left)`;
  };
  const latest = new Latest();
  const refresh = (count: number): Promise<unknown> =>
    abortable(Promise.resolve(find(search.value, (wanted = count))), latest.next()).then(
      show,
      (error: Error) => error.name === 'AbortError' || fill(list, note(error.message)),
    );
  const search: HTMLInputElement = h('input', {
    type: 'search',
    placeholder: 'Search',
    'aria-label': 'Search',
    oninput: () => refresh(PORTION),
  });
  void refresh(PORTION);
  return {
    fields: [search, list, more],
    ticked(): string[] {
      if (ticked.size === 0) throw new Error('Tick at least one.');
      return [...ticked];
    },
  };
}
