// The page's state, without a browser or a worker.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { actions } from '../../www/src/page/session/actions.ts';
import { advance } from '../../www/src/page/session/advance.ts';
import { adding, redoing, undoing, UNFILTERED } from '../../www/src/page/session/filtering.ts';
import * as outcomes from '../../www/src/page/session/outcomes.ts';
import { INITIAL } from '../../www/src/page/session/state.ts';
import { hasUnsavedWork, viewOf } from '../../www/src/page/session/view.ts';

const NEEDS = { overview: 'none', check: 'model', compare: 'comparison' };
const logOf = (report = {}) => ({ report: { files: [{ format: 'CSV' }], cases: 2, events: 5, ...report } });
const requestFor = (name, more = {}) => ({ files: [name], options: {}, ...more });
const found = (name) => {
  const models = [0, 1, 2].map((size) => ({ name, size }));
  return { front: { models, pick: 1 }, shown: models[1], history: [], ending: 'finished' };
};

/** Stands in for the session, with workers that answer when told to. */
class Page {
  state = viewOf({ ...INITIAL, needs: NEEDS });

  do(transition, ...given) {
    this.state = advance(this.state, transition(this.state, ...given));
    return this;
  }

  act(name, ...given) {
    return this.do(actions[name], ...given);
  }

  read(request, log = logOf()) {
    return this.act('open', request).do(outcomes.read, this.state.job.request, log);
  }

  /** Ends the running job well. A mined model is named for all that it depends on. */
  finish() {
    const { job, filtering, options, held } = this.state;
    if (job.kind === 'opening') return this.do(outcomes.opened, job.arrival, job.keepsFilters ? filtering : UNFILTERED);
    if (job.kind === 'counting') return this.do(outcomes.counted, { ...held.model, counted: filtering.filters });
    if (job.kind !== 'mining') return this;
    return this.do(outcomes.mined, job.subject, found(this.dependencies(job.subject, options)));
  }

  dependencies(subject, options) {
    const filters = this.state.filtering.filters.filter(({ rule }) => subject === 'selection' || rule.hide);
    return JSON.stringify([this.state.source.files, filters, options.seed ?? 1, options.miner ?? 'swarm']);
  }

  filter(move, events = 3) {
    const stack = move(this.state.filtering);
    return stack
      ? this.do(outcomes.filtered, { ...this.state.filtering, ...stack, outcomes: [{ size: { events } }] })
      : this;
  }
}

const opened = () => new Page().read(requestFor('a.csv')).finish().finish();
const hasB = adding({ contains: ['b'] });

test('a log is read, mined and done', () => {
  const page = new Page();
  const phases = [page.state.phase, page.read(requestFor('a.csv')).state.phase];
  phases.push(page.finish().state.phase, page.finish().state.phase);
  assert.deepEqual(phases, ['empty', 'reading', 'mining', 'done']);
  assert.deepEqual([page.state.name, page.state.model.size], ['a.csv', 1]);
});

test('a filter starts a search only when something needs a model', () => {
  const page = opened().act('showTab', 'overview').filter(hasB);
  assert.deepEqual([page.state.phase, page.state.model], ['done', undefined]);
  assert.equal(page.act('showTab', 'compare').state.job.kind, 'idle');
  assert.equal(page.state.modelName, 'The mined model of all cases');
  assert.equal(page.act('showTab', 'overview').do(outcomes.waitBegan, 'selection').state.job.subject, 'selection');
  assert.equal(opened().filter(hasB).state.phase, 'mining');
  assert.equal(opened().filter(hasB, 0).state.phase, 'done');
});

test('a kept model is recounted and never mined, until it is closed', () => {
  const page = opened().act('keepModel');
  const { model } = page.state;
  assert.deepEqual([page.filter(hasB).state.phase, page.state.shown], ['counting', undefined]);
  assert.equal(page.finish().state.shown.counted.length, 1);
  assert.deepEqual([page.state.model, page.state.modelName], [model, 'The kept model']);
  assert.equal(page.act('closeModel').state.phase, 'mining');
});

test('a model from a file does not cost the kept one', () => {
  const page = opened().act('keepModel');
  const { model } = page.state;
  page.act('openModel', 'a.pnml', {}, 'check').act('openModel', 'b.pnml', {}, 'check');
  assert.deepEqual([page.state.modelName, hasUnsavedWork(page.state)], ['b.pnml', true]);
  assert.equal(page.act('closeModel').state.model, model);
});

test('a refused file changes nothing, and the search goes on behind its message', () => {
  const page = opened().filter(hasB);
  const { log, filtering } = page.state;
  page.act('open', requestFor('b.csv')).do(outcomes.failed, new Error('b.csv is empty.'));
  assert.deepEqual([page.state.phase, page.state.job.kind], ['error', 'mining']);
  assert.ok(page.state.log === log && page.state.filtering === filtering);
  assert.equal(page.finish().act('dismiss').state.phase, 'done');
});

test('a search that fails is not started again until something changes', () => {
  const page = opened().filter(hasB).do(outcomes.failed, new Error('out of memory')).act('dismiss');
  assert.equal(page.state.job.kind, 'idle');
  assert.equal(page.act('configure', { seed: 2 }).state.job.kind, 'mining');
});

test('only what could lose something is confirmed, and never for a program', () => {
  const typed = logOf({ files: [{ format: 'typed traces' }] });
  const kindAfter = (page, ...given) => page.read(...given).state.job.kind;
  assert.equal(kindAfter(new Page(), requestFor('list.txt'), typed), 'opening');
  assert.equal(kindAfter(opened(), requestFor('list.txt'), typed), 'confirming');
  assert.equal(kindAfter(opened(), requestFor('b.csv'), logOf({ events: 2 })), 'confirming');
  assert.equal(kindAfter(opened(), requestFor('b.csv')), 'opening');
  assert.equal(kindAfter(opened().filter(hasB), requestFor('b.csv')), 'confirming');
  assert.equal(kindAfter(opened().filter(hasB), requestFor('b.csv', { outright: true }), typed), 'opening');

  const page = opened().filter(hasB);
  page.act('markSaved', { filters: page.state.filtering.filters });
  assert.deepEqual(
    [page, page.filter(undoing), page.filter(redoing)].map(({ state }) => hasUnsavedWork(state)),
    [false, false, false],
  );
  assert.ok(hasUnsavedWork(page.filter(adding({ contains: ['c'] })).state));
});

test('each miner keeps its Detail, and an example lends its miner to one log', () => {
  const page = opened().act('chooseModel', 2).act('configure', { miner: 'skeletal' }).finish();
  assert.equal(page.state.model.size, 1);
  assert.equal(page.act('configure', { miner: 'swarm' }).finish().state.model.size, 2);

  const example = new Page().read(requestFor('L1', { miner: 'skeletal' })).finish();
  assert.equal(example.state.options.miner, 'skeletal');
  assert.equal(example.read(requestFor('own.csv')).finish().state.options.miner, undefined);
});

test('after any clicks, the model is that of the log, filters and settings in force', () => {
  const clicks = [
    ...['model', 'overview', 'compare', 'check'].map((tab) => (page) => page.act('showTab', tab)),
    ...[hasB, adding({ hide: ['c'] }), undoing, redoing].map((move) => (page) => page.filter(move)),
    ...[{ seed: 2 }, { seed: 1 }, { miner: 'skeletal' }].map((changes) => (page) => page.act('configure', changes)),
    ...['stop', 'keepImproving', 'mineAgain', 'cancel', 'dismiss'].map((name) => (page) => page.act(name)),
    (page) => page.act('keepModel').act('closeModel'),
    (page) => page.read(requestFor('b.csv')),
    (page) => page.act('confirm', true),
    (page) => page.act('open', requestFor('bad')).do(outcomes.failed, new Error('bad')),
    (page) => page.finish(),
  ];
  const property = fc.property(fc.array(fc.nat(clicks.length - 1), { maxLength: 30, size: 'max' }), (chosen) => {
    const page = opened();
    for (const click of chosen) {
      const { model, modelName, options } = clicks[click](page).state;
      const subject = modelName.endsWith('all cases') ? 'allCases' : 'selection';
      if (model) assert.equal(model.name, page.dependencies(subject, options));
    }
    const { phase, model } = page.act('cancel').act('dismiss').act('showTab', 'model').finish().state;
    assert.ok(phase === 'done' && model);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
