// Saves the filters under a name, and switches between the saved ones.
import { choice, note } from '../controls.ts';
import { button, field, fill, h } from '../dom.ts';
import type { PanelContext } from '../panel.ts';
import { same, switchingTo } from '../session/filtering.ts';
import type { State } from '../session/state.ts';
import { openDialog } from './dialog.ts';

/** The name under which the present filters are saved. */
export const selectionName = ({ selections, filtering }: State): string | undefined =>
  selections.findLast(({ filters }) => same(filters, filtering.filters))?.name;

export function selectionControls({ session, watch }: PanelContext): HTMLElement {
  const select: HTMLSelectElement = choice('Saved selections', [], () =>
    session.moveFilters(switchingTo(session.state.selections[Number(select.value)]?.filters ?? [])),
  );
  const toggle = button('', () => {
    const own = selectionName(session.state);
    if (own !== undefined) return session.act('forgetSelection', own);
    const name = h('input', { type: 'text', required: true, maxlength: 60, pattern: '.*\\S.*' });
    const help = note('You can then switch back to these filters, and compare other cases with theirs.');
    openDialog(
      element.parentElement as HTMLElement,
      'Save this selection',
      [field('Name', name), help],
      [h('button', {}, 'Save')],
      () => {
        const wanted = name.value.trim();
        if (session.state.selections.some((other) => other.name === wanted)) throw new Error('That name is taken.');
        session.act('nameSelection', wanted);
      },
    );
  });
  watch(['filtering', 'selections'], (state) => {
    const [own, isFiltered] = [selectionName(state), state.filtering.filters.length > 0];
    fill(
      select,
      h('option', { value: -1 }, 'All cases'),
      ...state.selections.map(({ name }, value) => h('option', { value, selected: name === own }, name)),
      isFiltered && own === undefined && h('option', { selected: true, disabled: true }, 'Not saved'),
    );
    select.hidden = state.selections.length === 0;
    toggle.hidden = !isFiltered && own === undefined;
    toggle.textContent = own === undefined ? 'Save as…' : 'Forget the name';
  });
  const element: HTMLElement = h('div', { class: 'contents' }, select, toggle);
  return element;
}
