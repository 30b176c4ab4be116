// The stack of filters above every tab, with what each leaves, and the clock that every duration goes by.
import type { Filter } from '#core';
import { counted, formatCount, formatShare } from '../../format.ts';
import { filterText } from '../../words/filters.ts';
import { clockText } from '../../words/time.ts';
import { button, fill, h, icon, iconButton, REPEATS } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { redoing, replacing, undoing } from '../session/filtering.ts';
import { openFilterDialog } from './filter-dialog.ts';
import { formTitleOf } from './filter-forms.ts';
import { selectionControls } from './selections.ts';
import { openCalendarDialog } from './setup-dialogs.ts';
import styles from './workbench.css';

export const filterBar: Panel = {
  id: 'filters',
  title: 'Filters',
  place: 'bar',
  styles,
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const stack = h('ol', { class: 'filters', 'aria-label': 'Filters' });
    const remains = h('p', { class: 'remains', role: 'status' });
    const warnings = h('div', { class: 'warning' });
    const add = button('Add a filter', () => session.attempt(() => openFilterDialog(session, bar)));
    const clock = button('', () => openCalendarDialog(session, bar), {
      title: 'Choose the hours that durations count',
    });
    const [back, forth] = [
      iconButton('undo', 'Undo', () => session.moveFilters(undoing), REPEATS),
      iconButton('redo', 'Redo', () => session.moveFilters(redoing), REPEATS),
    ];

    watch(['filtering'], ({ log, isWorking, filtering: { filters, setup, outcomes, past, future } }) => {
      fill(clock, icon('clock'), clockText(setup.calendar));
      clock.hidden = !log?.report.period;
      clock.classList.toggle('set', isWorking);
      const chips = filters.map((filter, index) => {
        const text = filterText(filter, session.state);
        const replace = (by: (filter: Filter) => Filter[]) => {
          add.focus();
          session.moveFilters(replacing(filter, by));
        };
        return h(
          'li',
          {},
          h('span', {}, text),
          h('strong', { title: 'Cases left' }, formatCount(outcomes[index + 1].size.cases)),
          formTitleOf(filter.rule) &&
            iconButton('edit', `Edit: ${text}`, () =>
              session.attempt(() => openFilterDialog(session, bar, { edited: filter })),
            ),
          iconButton('swap', `Invert: ${text}`, () => replace(({ rule, invert }) => [{ rule, invert: !invert }])),
          iconButton('close', `Remove: ${text}`, () => replace(() => [])),
        );
      });
      fill(stack, ...chips);
      stack.hidden = filters.length === 0;
      [back.disabled, forth.disabled] = [past.length === 0, future.length === 0];

      const [whole, left] = [outcomes[0]?.size, outcomes.at(-1)?.size];
      remains.textContent =
        filters.length > 0 && left
          ? `${formatCount(left.cases)} of ${counted(whole.cases, 'case')} (${formatShare(left.cases / whole.cases)}) · ${counted(left.events, 'event')} · ${counted(left.variants, 'variant')}`
          : 'All cases';
      const unknown = [...new Set(outcomes.flatMap((outcome) => outcome.unknown))].map((name) => `"${name}"`);
      fill(
        warnings,
        unknown.length > 0 &&
          h(
            'p',
            {},
            `The ${outcomes[0].unknown.length > 0 ? 'settings' : 'filters'} ask for ${unknown.join(', ')}, which this log does not have.`,
          ),
        left?.cases === 0 && h('p', {}, 'No case is left. Undo the last filter, or remove one.'),
      );
    });
    const bar: HTMLElement = h(
      'div',
      {},
      h(
        'div',
        { class: 'row' },
        add,
        stack,
        selectionControls(context),
        remains,
        clock,
        h('div', { class: 'row' }, back, forth),
      ),
      warnings,
    );
    return bar;
  },
};
