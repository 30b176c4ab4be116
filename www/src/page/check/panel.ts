// The log checked against a dropped model, or else the mined one: the Petri net beside the deviations.
import type { Layout, Overlay } from '../../draw/diagram.ts';
import { petriDiagram } from '../../draw/petri-diagram.ts';
import type { Pattern } from '../../engine/check-types.ts';
import { type Checked, checkNet, netOf } from '../../engine/check.ts';
import { layOutDiagram } from '../../engine/export.ts';
import { note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { Session } from '../session.ts';
import type { State } from '../state.ts';
import { TabPicture } from '../tab-picture.ts';
import styles from './check.css';
import { caseMarks, deviationMarks, flawMarks } from './marks.ts';
import { Strips } from './strips.ts';
import { patternTable, summary } from './summary.ts';

/** Makes a PNML file or a saved model the one that logs are checked against. */
export async function openReference(session: Session, file: File): Promise<void> {
  try {
    const reference = { name: file.name, net: await netOf(file) };
    session.update({ reference, tab: 'check', phase: session.state.phase === 'empty' ? 'done' : session.state.phase });
  } catch (error) {
    const { phase } = session.state;
    session.update({ error: (error as Error).message, phase: phase === 'empty' || phase === 'done' ? 'error' : phase });
  }
}

/** The Petri net of a dense automaton can have many more, which nobody could read and take seconds to paint. */
const MOST_NODES_DRAWN = 3000;

const settledModel = ({ model, phase }: State) => (phase === 'mining' ? undefined : model);

export const conformance: Panel = {
  id: 'check',
  title: 'Conformance',
  place: 'tab',
  styles,
  shown: ({ log, model, reference }) => Boolean(log ?? model ?? reference),
  create({ session, watch }) {
    const picture = new TabPicture(session, 'check');
    const [heading, findings] = [h('div', { class: 'row spread' }), h('div', { class: 'findings' })];

    async function check(state: State, outdated: AbortSignal): Promise<void> {
      const [{ log, reference }, mined] = [state, settledModel(state)];
      const job = new AbortController();
      const { signal } = job;
      outdated.addEventListener('abort', () => job.abort());
      picture.draw();
      if (!reference && !mined)
        return fill(findings, note('The check starts once a model has been mined, or dropped here.'));
      const bar = h('progress', { 'aria-label': 'Checking' });
      const stopped = (why: string) =>
        fill(findings, h('p', {}, why, ' ', button('Check again', checkAgain, { class: 'link' })));
      const cancel = () => {
        job.abort();
        stopped('The check was cancelled.');
      };
      const status = h('div', { class: 'row spread' }, 'Aligning the cases…', button('Cancel', cancel));
      fill(findings, h('div', { class: 'card stack' }, status, bar));
      try {
        const net = reference?.net ?? (await netOf(mined as NonNullable<typeof mined>, signal));
        const checked = await checkNet(log, net, { signal, onProgress: (share) => (bar.value = share) });
        await present(session, picture, findings, checked, signal);
      } catch (error) {
        if (signal.aborted) return;
        stopped('The check failed.');
        throw error;
      }
    }
    const checkAgain = watch((state) => [state.reference ?? settledModel(state), state.revision], check);

    watch(['reference'], ({ reference }) => {
      const forget = () =>
        session.update({ reference: undefined, ...(!session.state.log && !session.state.model && { phase: 'empty' }) });
      fill(
        heading,
        h('h2', {}, reference?.name ?? 'The mined model'),
        h(
          'div',
          { class: 'row' },
          h('label', { class: 'button', for: 'file' }, 'Open a model…'),
          reference && button('Close this model', forget),
        ),
      );
    });
    return h(
      'div',
      { class: 'conformance' },
      picture.view.element,
      h('div', { class: 'findings', tabindex: 0, role: 'group', 'aria-label': 'Findings' }, heading, findings),
    );
  },
};

/** Shows the findings at once, and the net when it has been laid out. */
async function present(
  session: Session,
  picture: TabPicture,
  findings: HTMLElement,
  checked: Checked,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const diagram = petriDiagram(checked.model, checked.usage);
  const hasAlignments = checked.cases > 0 && checked.cost !== null;
  const tooLarge = diagram.nodes.length > MOST_NODES_DRAWN;
  let layout: Layout | undefined = undefined;
  let pattern: Pattern | undefined;
  let overlay = hasAlignments || !checked.flaw ? deviationMarks(checked) : flawMarks(checked, diagram);
  const mark = (marks: Overlay = deviationMarks(checked, pattern?.activity)) => {
    overlay = marks;
    if (layout) picture.draw({ diagram, layout, overlay });
  };
  const strips = hasAlignments && new Strips(session, checked, (one) => mark(one && caseMarks(checked, diagram, one)));
  const choose = (chosen?: Pattern) => {
    pattern = chosen;
    if (strips) strips.show(pattern);
    mark();
  };
  const toggleFlaw = () =>
    mark(overlay.legend === flawMarks(checked, diagram).legend ? undefined : flawMarks(checked, diagram));
  fill(
    findings,
    h(
      'section',
      { class: 'card stack' },
      ...summary(checked, toggleFlaw),
      tooLarge && note(`This ${diagram.title} is too large to draw.`),
    ),
    checked.patterns.length > 0 && patternTable(checked, choose),
    strips && strips.element,
  );
  if (tooLarge) return;
  layout = await layOutDiagram(diagram, signal);
  mark(overlay);
}
