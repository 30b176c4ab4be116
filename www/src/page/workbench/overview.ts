// The selected cases in figures.
import type { Overview } from '#core';
import { counted, formatCount, formatDate, formatDuration } from '../../format.ts';
import { inWorkingTime } from '../../words/time.ts';
import { card, note } from '../controls.ts';
import { figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { Session } from '../session/session.ts';
import { caseHistogram } from './bars.ts';
import { dottedChart } from './dotted-chart.ts';
import { Table } from './table.ts';

export const overview: Panel = {
  id: 'overview',
  title: 'Overview',
  place: 'tab',
  needs: 'none',
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const [totals, durations] = [h('div', { class: 'card' }), h('div', { class: 'stack' })];
    const table = new Table(session, 'Activities', 16);
    const timed = [card('Case duration', durations), card('Events over time', dottedChart(context))];

    watch(['filtering'], async ({ log }, signal) => {
      const found = await log?.call('overview');
      if (!found || signal.aborted) return;
      const { size, activities, period } = found;
      fill(
        totals,
        figures(
          ['Cases', formatCount(size.cases)],
          ['Events', formatCount(size.events)],
          ['Activities', formatCount(activities.length)],
          ['Variants', formatCount(size.variants)],
          period !== null && [
            `Period (${log?.report.zone.name})`,
            period.map((time) => formatDate(time, log?.report.zone)).join(' to '),
          ],
        ),
      );
      timed.forEach((section) => (section.hidden = !period));
      fill(durations, ...durationsOf(session, found));
      await table.show({
        rows: activities,
        columns: [
          { title: 'Activity', value: ({ name }) => name },
          { title: 'Events', format: 'count', value: ({ events }) => events },
          { title: 'Cases', format: 'count', value: ({ cases }) => cases },
          { title: 'Share of cases', format: 'share', value: ({ cases }) => cases / size.cases },
          { title: 'First in', format: 'count', value: ({ starts }) => starts },
          { title: 'Last in', format: 'count', value: ({ ends }) => ends },
        ],
      });
    });
    const pair = h('div', { class: 'pair' }, timed[0], card('Activities', table.element));
    return h('div', { class: 'sheet' }, totals, pair, timed[1]);
  },
};

function durationsOf(session: Session, { duration, running, histogram: bins }: Overview): HTMLElement[] {
  const { isWorking } = session.state;
  const apart = running > 0 ? `${counted(running, 'case is', 'cases are')} still running, and left out. ` : '';
  if (!duration) return [note(apart)];
  return [
    figures(
      [`Median${inWorkingTime(isWorking)}`, formatDuration(duration.median, isWorking)],
      ['Mean', formatDuration(duration.mean, isWorking)],
      ['90th percentile', formatDuration(duration.p90, isWorking)],
    ),
    caseHistogram(session, bins, 'duration', running),
    note(`${apart}Choose a range to keep its cases.`),
  ];
}
