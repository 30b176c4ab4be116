// Any measure by any one or two dimensions, as a chart and a table.
import type { Breakdown, BreakdownRow, Flow, GroupFigures, Statistic } from '#core';
import type { EventLog } from '../../engine/event-log.ts';
import { counted } from '../../format.ts';
import { measureText } from '../../words/filters.ts';
import { dimensionText, type Figure, figuresOf, figureText, keyText, periodOf, unitOf } from '../../words/measures.ts';
import { inWorkingTime } from '../../words/time.ts';
import { card, choice, note, refill } from '../controls.ts';
import { button, type Child, field, figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { addingAll } from '../session/filtering.ts';
import { type Asked, questionOf, statisticOf } from '../session/question.ts';
import type { Session } from '../session/session.ts';
import type { View } from '../session/view.ts';
import { caseHistogram } from '../workbench/bars.ts';
import { openEndsDialog, resourceField } from '../workbench/setup-dialogs.ts';
import { type Column, Table } from '../workbench/table.ts';
import styles from './breakdown.css';
import { barChart, flowCharts, matrix, MOST } from './chart.ts';
import { amend, commonQuestions, dimensionControls, measureControls } from './question.ts';

export const breakdown: Panel = {
  id: 'breakdown',
  title: 'Breakdown',
  place: 'tab',
  ownView: 'Figures',
  needs: 'none',
  styles,
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const [table, flowTable] = [new Table(session, 'Breakdown', 25), new Table(session, 'Open cases', 6)];
    const [heading, picture, whole, flows, setup] = ['row spread', 'stack', 'stack', 'stack', 'question-row note'].map(
      (name) => h('div', { class: name }),
    );
    const problem = h('p', { class: 'card warning', role: 'status', hidden: true });
    const flowCard = card('Cases over time', flows, flowTable.element);
    const answer = h(
      'div',
      { class: 'contents', hidden: true },
      h('section', { class: 'card stack' }, heading, picture, table.element),
      flowCard,
      card('All selected cases', whole),
    );
    const controls = h('div', { class: 'question-row' }, measureControls(context, true), dimensionControls(context));
    const sheet = h(
      'div',
      { class: 'sheet' },
      h('div', { class: 'card stack' }, commonQuestions(context), controls, setup),
      problem,
      answer,
    );

    watch(
      (state) => [state.filtering.setup],
      async ({ log, filtering }, signal) => {
        const attributes = await log?.call('attributes');
        if (!attributes || signal.aborted) return;
        const { ends = [] } = filtering.setup;
        const choose = button(
          ends.join(' or ') || 'Say what ends a case…',
          () => session.attempt(() => openEndsDialog(session, sheet)),
          { class: 'link' },
        );
        const lead = ends.length > 0 ? 'A case ends with ' : 'Unfinished cases make the last periods look fast. ';
        refill(setup, attributes.length > 0 && resourceField(session, attributes), h('p', {}, lead, choose));
      },
    );

    watch(['filtering', 'question', 'statistic'], async (state, signal) => {
      const [{ log }, question] = [state, questionOf(state)];
      if (!log) return;
      sheet.ariaBusy = 'true';
      const [found, periods = []] = await ask(log, question).catch((error: Error) => [error.message] as const);
      signal.throwIfAborted();
      problem.textContent = typeof found === 'string' ? found : whyEmpty(found);
      problem.hidden = !problem.textContent;
      answer.hidden = !problem.hidden;
      if (typeof found !== 'string' && !answer.hidden)
        await show(state, log, found, periods).finally(() => signal.throwIfAborted());
      sheet.ariaBusy = 'false';
    });

    async function show(state: View, log: EventLog, found: Breakdown, periods: Flow[]): Promise<void> {
      const [question, { isWorking }] = [questionOf(state), state];
      const offered = figuresOf(question, isWorking);
      const drawn = offered.find(({ statistic }) => statistic === statisticOf(state)) as Figure;
      async function keep({ group }: BreakdownRow): Promise<void> {
        const filters = await log.call('groupFilters', question, ...group);
        // Under other filters, a group's number means another group.
        if (session.state.filtering === state.filtering) session.moveFilters(addingAll(filters));
      }
      const draw = (row: BreakdownRow) => ({
        value: row[drawn.statistic],
        text: figureText(row[drawn.statistic], drawn.format, isWorking),
        choose: () => session.attempt(() => keep(row)),
      });
      const names = [question.by, question.across].flatMap((dimension) => (dimension ? dimensionText(dimension) : []));
      const title =
        measureText(question.measure, state) + inWorkingTime(isWorking && unitOf(question.measure) === 'time');
      refill(
        heading,
        h('h2', {}, `${title}, by ${names.join(' and ')}`),
        figureControls(session, question, offered, drawn.statistic),
      );
      fill(
        picture,
        ...(question.across ? matrix(found, draw, names) : barChart(found, draw, periods)),
        note(`${meaningOf(question, found)} Click a ${question.across ? 'cell' : 'bar'} or a row to keep its cases.`),
      );
      fill(whole, ...wholeOf(session, question, found, offered));
      flowCard.hidden = periods.length === 0;
      fill(flows, ...flowCharts(periods));
      const count = (title: string, key: Exclude<keyof Flow, 'key'>): Column<Flow> => ({
        title,
        format: 'count',
        value: (row) => row[key],
      });
      await flowTable.show<Flow>({
        rows: periods,
        columns: [
          { title: 'Period', value: ({ key }) => key },
          count('Arrivals', 'arrivals'),
          count('Completions', 'completions'),
          count('Open', 'open'),
        ],
      });
      await table.show<BreakdownRow>({
        rows: (from, count) => log.call('breakdown', question, from, count),
        columns: [
          ...names.map((title, axis) => ({
            title,
            value: (row: BreakdownRow) => keyText(axis ? row.across : row.key),
          })),
          ...offered.map(({ statistic, title, format }) => ({
            title,
            format,
            value: (row: BreakdownRow) => row[statistic],
          })),
          ...countsOf(found.all).map(([key, title]) => ({
            title,
            format: 'count' as const,
            value: (row: BreakdownRow) => row[key],
          })),
        ],
        choose: keep,
      });
    }
    return sheet;
  },
};

/** The rows that the picture has room for and, by a period, the cases that come and go. */
async function ask(log: EventLog, question: Asked): Promise<[Breakdown, Flow[]]> {
  const [{ across }, period] = [question, periodOf(question.by)];
  return Promise.all([
    across ? log.call('busiest', question, MOST.matrix) : log.call('breakdown', question, 0, MOST.upright),
    period ? log.call('flow', period) : [],
  ]);
}

function whyEmpty({ all: { cases, unmeasured, running }, total }: Breakdown): string {
  if (cases + unmeasured + running === 0) return 'No case is selected.';
  if (cases === 0)
    return unmeasured > 0 ? 'No selected case has a value of this measure.' : 'All selected cases are still running.';
  return total === 0 ? 'No selected case is in such a group.' : '';
}

/** The counts beside the figures, as far as the log has such cases. */
function countsOf({ over, unmeasured, running }: GroupFigures) {
  const counts = [
    ['over', 'Cases over', over !== null],
    ['unmeasured', 'Without a value', unmeasured > 0],
    ['running', 'Still running', running > 0],
  ] as const;
  return counts.filter(([, , applies]) => applies);
}

function meaningOf({ measure }: Asked, { overlapping, summed }: Breakdown): string {
  if (!overlapping) return '';
  const counts = summed
    ? `with the ${unitOf(measure) === 'time' ? 'time' : 'count'} of just those events`
    : 'with its whole value';
  return `A case is in every group that one of its events is in, ${counts}.`;
}

function figureControls(session: Session, question: Asked, offered: Figure[], drawn: Statistic): HTMLElement {
  const titles = Object.fromEntries(offered.map(({ statistic, title }) => [statistic, title]));
  const figure: HTMLSelectElement = choice('Draw', titles, () => {
    const statistic = figure.value as Statistic;
    session.act('ask', { ...session.state.question, order: question.order && statistic }, statistic);
  });
  figure.value = drawn;
  const order: HTMLSelectElement = choice('Order', ['Usual', 'Largest first'], () =>
    amend(session, { order: order.selectedIndex > 0 ? drawn : undefined }),
  );
  order.selectedIndex = question.order ? 1 : 0;
  return h('div', { class: 'question-row' }, field('Draw', figure), field('Order', order));
}

function wholeOf(session: Session, { measure }: Asked, { all, histogram }: Breakdown, offered: Figure[]): Child[] {
  const { isWorking } = session.state;
  const apart = [
    all.unmeasured > 0 && `${counted(all.unmeasured, 'case has', 'cases have')} no value.`,
    all.running > 0 && `${counted(all.running, 'case is', 'cases are')} still running, and left out.`,
  ];
  return [
    figures(
      ...offered.map(({ statistic, title, format }): [string, string] => [
        title,
        figureText(all[statistic], format, isWorking),
      ]),
    ),
    unitOf(measure) !== 'yes' && caseHistogram(session, histogram, measure, all.running),
    note(apart.filter(Boolean).join(' ')),
  ];
}
