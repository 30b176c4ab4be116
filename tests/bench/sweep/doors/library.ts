import {
  analyse,
  check,
  compare,
  exportModel,
  mine,
  predict,
  read,
  relevance,
  render,
  simulate,
  surprises,
} from 'traceflock';

const PAGE = { from: 0, count: 50 };

export function open({ input, effort }) {
  let log, workbench, activities, typical, checked, net, automaton, firstModel;
  const miner = async (options) => (await mine(log, { effort, ...options })).model;
  /** The published algorithms are slower, and may refuse a log that is past their stated limit. */
  const published = (options) => () =>
    miner({ ...options, effort: effort / 10 }).catch((error) =>
      /without the preset/.test(error.message) ? { refused: true } : Promise.reject(error),
    );
  async function mineNet() {
    const started = performance.now();
    const onProgress = (_, best) => best && (firstModel ??= (performance.now() - started) / 1000);
    net = await miner({ onProgress });
    firstModel ??= (performance.now() - started) / 1000;
  }
  async function survey() {
    workbench = analyse(log);
    const overview = await workbench.overview();
    [activities, typical] = [overview.activities.map(({ name }) => name), overview.duration?.p90];
  }
  /** Takes the filter off again, so that later features see the whole log. */
  const under = async (rule, work) => {
    await workbench.filter([{ rule }]);
    await work?.();
    await workbench.filter([]);
  };
  const late = () => ({ followedBy: { first: activities[0], then: activities[1], wait: { over: 7_200_000 } } });
  const handovers = { by: 'handedBy', across: 'resource', measure: 'waiting', ...PAGE };
  async function inWorkingTime() {
    await workbench.calendar({ days: [1, 2, 3, 4, 5], hours: ['09:00', '17:00'] });
    await workbench.breakdown(handovers);
    await workbench.calendar(null);
  }
  const exports = ['pnml', 'bpmn', 'dot', 'json'].map((format) => [
    `export ${format}`,
    ['mine swarm', () => exportModel(net, format)],
  ]);
  const reference = ['read', ...(input.net ? [] : ['mine swarm'])];
  const features = {
    read: async () => (log = await read(input.log, input.reading)),
    inspect: ['read', () => log.inspect()],
    map: ['read', () => analyse(log).map()],
    'mine swarm': ['read', mineNet],
    'first model': ['mine swarm', () => ({ seconds: firstModel })],
    'mine skeletal': ['read', async () => (automaton = await miner({ miner: 'skeletal' }))],
    'mine heuristics': ['read', () => miner({ miner: 'heuristics' })],
    'mine genetic': ['read', published({ miner: 'genetic' })],
    'mine swarm as published': ['read', published({ preset: 'paper' })],
    'mine skeletal as published': ['read', published({ miner: 'skeletal', preset: 'paper' })],
    check: [...reference, async () => (checked = await check(log, input.net ?? net))],
    deviations: ['check', () => checked.alignments(PAGE)],
    'deviations as CSV': ['check', () => checked.csv()],
    'check mined net': ['mine swarm', () => check(log, net)],
    'check automaton': ['mine skeletal', () => check(log, automaton)],
    overview: ['read', survey],
    variants: ['overview', () => workbench.variants(PAGE)],
    cases: [
      'overview',
      async () => workbench.timeline((await workbench.cases({ order: 'duration', ...PAGE })).rows[0].case),
    ],
    times: ['overview', 'mine swarm', () => workbench.onModel(net)],
    'times on automaton': ['overview', 'mine skeletal', () => workbench.onModel(automaton)],
    filter: ['overview', () => under(late())],
    'hide an activity': ['overview', () => under({ hide: [activities[0]] })],
    'compare groups': ['overview', () => under(late(), workbench.compare)],
    breakdown: ['overview', () => workbench.breakdown({ by: { start: 'month' } })],
    'handover matrix': ['overview', () => workbench.breakdown(handovers)],
    'in working time': ['overview', inWorkingTime],
    'map of people': ['overview', () => workbench.peopleMap()],
    trim: ['overview', () => under({ trim: { first: activities[0], then: activities[1] } })],
    why: ['overview', () => workbench.why({ measure: 'duration', target: typical })],
    predict: ['mine skeletal', () => predict(automaton, { prefix: [] })],
    surprises: ['mine skeletal', () => surprises(log, automaton)],
    relevance: ['mine skeletal', () => relevance(log, automaton)],
    simulate: [...reference, async () => (await simulate(input.net ?? net, { cases: log.report.cases })).close()],
    compare: ['mine swarm', () => compare(input.net ?? net, net, { log })],
    draw: ['mine swarm', () => render(net)],
    'draw automaton': ['mine skeletal', () => render(automaton)],
    ...Object.fromEntries(exports),
    'export csv': ['overview', () => workbench.export('csv')],
    'export xes': ['overview', () => workbench.export('xes')],
  };
  return { features };
}
