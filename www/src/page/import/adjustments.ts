// What can be changed about a log once it is read: its activities' names, the kinds of its numbers, and which events
// count. Each is a reading option, so that projects save it and the command has it too.
import type { AttributeSummary } from '#core';
import type { EventLog } from '../../engine/event-log.ts';
import type { ReadOptions } from '../../read/options.ts';
import { card, checklist, choice, inPortions, note } from '../controls.ts';
import { button, type Child, field, fill, h } from '../dom.ts';

/** Reads the log again with these changes. `changes` may throw what the user must still do. */
type Adjust = (changes: () => ReadOptions) => void;

function form(label: string, submit: () => void, ...content: Child[]): HTMLElement {
  const onsubmit = (event: Event) => (event.preventDefault(), submit());
  return h('form', { class: 'stack', onsubmit }, ...content, h('div', { class: 'row' }, h('button', {}, label)));
}

const unlessEmpty = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);

export function renaming({ report }: EventLog, options: ReadOptions, adjust: Adjust): HTMLElement {
  const names = new Map(Object.entries(options.rename ?? {}));
  const list = h('div', { class: 'choices' });
  const more = inPortions(list, report.activityNames.toSorted(), (name) => {
    const input = h('input', { type: 'text', value: names.get(name), placeholder: name });
    input.onchange = () => (input.value.trim() ? names.set(name, input.value.trim()) : names.delete(name));
    return h('label', { class: 'choice' }, h('span', {}, name), input);
  });
  const rename = () => adjust(() => ({ rename: unlessEmpty(Object.fromEntries(names)) }));
  return card(
    'Rename activities',
    form('Rename', rename, note('Those that get the same name become one.'), list, more),
  );
}

export function numberKinds(attributes: AttributeSummary[], options: ReadOptions, adjust: Adjust): Child {
  const chosen = {
    quantities: new Set([options.quantities ?? []].flat()),
    codes: new Set([options.codes ?? []].flat()),
  };
  const switchable = attributes.filter(({ name, scale }) => scale === 'numbers' || chosen.codes.has(name));
  const controls = switchable.map(({ name, numeric }) => {
    const kind = choice(name, { quantities: 'A quantity', codes: 'A code' }, () => {
      Object.values(chosen).forEach((names) => names.delete(name));
      chosen[kind.value as keyof typeof chosen].add(name);
    });
    kind.value = numeric ? 'quantities' : 'codes';
    return h('label', { class: 'choice' }, h('span', {}, name), kind);
  });
  const apply = () =>
    adjust(() => ({ quantities: unlessEmpty([...chosen.quantities]), codes: unlessEmpty([...chosen.codes]) }));
  const help = note('Quantities are compared by their medians, and codes value by value.');
  return (
    controls.length > 0 && card('Numbers', form('Apply', apply, help, h('div', { class: 'choices' }, ...controls)))
  );
}

export function eventChoice(
  log: EventLog,
  attributes: AttributeSummary[],
  options: ReadOptions,
  adjust: Adjust,
): Child {
  const values = h('div', { class: 'stack' });
  let ticked: () => string[];
  const show = () => {
    const name = which.value;
    const find = (search: string, count: number) => log.call('values', name, search, count, 0);
    const list = name ? checklist(find, options.keepEvents?.[name]) : undefined;
    fill(values, ...(list?.fields ?? []));
    ticked = () => list!.ticked();
  };
  const which: HTMLSelectElement = choice('Keep events by', attributes.map(({ name }) => name).sort(), show);
  which.prepend(h('option', { value: '', selected: true }, 'Choose…'));
  which.required = true;
  which.value = '';
  const keep = () => adjust(() => ({ keepEvents: { ...options.keepEvents, [which.value]: ticked() } }));
  const all = button('Keep all events', () => adjust(() => ({ keepEvents: undefined })), { class: 'link' });
  const choose = form('Keep only these events', keep, field('Attribute', which), values);
  return attributes.length > 0 && card('Keep events by an attribute', choose, options.keepEvents && h('p', {}, all));
}
