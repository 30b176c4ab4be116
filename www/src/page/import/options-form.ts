// The form that sets how a log is read, above a preview of its first rows.
import type { Question } from '../../read/error.ts';
import type { Mapping, Preview, ReadOptions } from '../../read/options.ts';
import { fill, h, iconButton } from '../dom.ts';

interface FormInput {
  options: ReadOptions;
  preview?: Preview;
  question?: Question;
  actions: HTMLElement[];
  submit(options: ReadOptions): void;
}

type Role = keyof Mapping | 'sorting' | 'steps';
/** The others are set by answers, and by adjustments.ts. */
type Setting = Exclude<keyof ReadOptions, Role | 'quantities' | 'codes' | 'rename' | 'keepEvents' | 'leaveOut'>;
type Choice = [value: string, label: string];

const ROLES: Record<Role, string> = {
  case: 'Case',
  activity: 'Activity',
  start: 'Start time',
  time: 'Time or end time',
  transition: 'Lifecycle',
  sorting: 'Sorting',
  steps: 'Step',
};

/** A table with a row for each case has none of these. */
const OF_EVENTS: Role[] = ['activity', 'start', 'time', 'transition', 'sorting'];

const SETTINGS: Record<Setting, [label: string, choices?: Record<string, string>]> = {
  classifier: ['Classifier'],
  sheet: ['Sheet'],
  process: ['Process'],
  objectType: ['Object type that is the case'],
  lifecycle: ['Start and complete', { pair: 'Pair into one event', all: 'Keep as separate events' }],
  dateOrder: ['Order of dates', { dmy: 'Day, month, year', mdy: 'Month, day, year', ymd: 'Year, month, day' }],
  timeFormat: ['Time format, such as yyyy-MM-dd HH:mm'],
  timeZone: ['Time zone, such as Europe/Berlin'],
  timeUnit: ['Numbers as times count', { seconds: 'Seconds', milliseconds: 'Milliseconds', days: 'Spreadsheet days' }],
  decimal: ['Decimal mark', { point: 'Point', comma: 'Comma' }],
  startWords: ['Words for start, with commas'],
  endWords: ['Words for complete, with commas'],
  badRows: ['Unreadable rows', { skip: 'Leave them out' }],
  oddIds: ['Ids such as NULL', { skip: 'Leave their rows out', keep: 'Take them as they are' }],
  encoding: ['Encoding'],
  separator: ['Separator', { ',': 'Comma', ';': 'Semicolon', tab: 'Tab', '|': 'Bar' }],
  header: ['Header row (0 for none)'],
  format: ['Each line is', { table: 'An event', traces: 'A whole trace' }],
};

/** After a change to one of these, the columns that the form shows are no longer the ones to choose from. */
const RESHAPING: Setting[] = ['classifier', 'sheet', 'encoding', 'separator', 'header', 'format'];

export function optionsForm({ options, preview, question, actions, submit }: FormInput): HTMLFormElement {
  const draft: Record<string, unknown> = { ...options };
  const found = preview && { ...preview.mapping, sorting: preview.sorting ?? [], steps: preview.steps ?? [] };
  const mapping = structuredClone(found);
  const roles = preview
    ? (Object.keys(ROLES) as Role[]).filter(
        (r) => preview.kind === 'table' || r === 'activity' || r === question?.option,
      )
    : [];
  const isRare = (role: Role): boolean => (role === 'sorting' || role === 'steps') && found![role].length === 0;
  /** A question that comes with answers needs no field. */
  const asked = question?.answers ? undefined : question;
  const table = h('div', { class: 'preview card', tabindex: 0, role: 'group', 'aria-label': 'The first rows' });
  const showPreview = () => {
    if (!preview || !mapping) return;
    fill(table, previewTable(preview, mapping));
    for (const [role, picker] of pickers)
      picker.hidden = picker.disabled = mapping.steps.length > 0 && OF_EVENTS.includes(role);
  };
  const pickers = new Map(
    roles.map((role) => [role, columnPicker(role, mapping![role], preview!.columns, showPreview)]),
  );
  showPreview();

  const framed = (name: keyof ReadOptions, frame: HTMLElement): HTMLElement => {
    frame.classList.add('choice', ...(name === question?.option ? ['asked'] : []));
    return frame;
  };
  const setting = (name: Setting): HTMLElement => {
    const control = settingControl(name, options, preview, asked);
    control.required = name === asked?.option && name !== 'timeFormat';
    control.onchange = () => (draft[name] = valueOf(name, control.value));
    return framed(name, h('label', {}, h('span', {}, SETTINGS[name][0]), control));
  };
  const isProminent = (name: Setting): boolean =>
    name === asked?.option ||
    (name === 'objectType' && preview?.kind === 'objects') ||
    options[name] !== undefined ||
    (name === 'sheet' && (preview?.sheets?.length ?? 0) > 1) ||
    (name === 'classifier' && (preview?.classifiers?.length ?? 0) > 0) ||
    (name === 'lifecycle' && (preview?.mapping.transition.length ?? 0) > 0);
  const settings = Object.keys(SETTINGS) as Setting[];
  const further = settings.slice(4).filter((name) => !isProminent(name));

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const reshaped = RESHAPING.some((name) => draft[name] !== options[name]);
    for (const role of roles) {
      const touched = `${mapping![role]}` !== `${found![role]}`;
      if ((reshaped && !touched) || pickers.get(role)!.disabled) delete draft[role];
      else if (touched || (preview!.kind === 'table' && !isRare(role)) || role === question?.option)
        draft[role] = mapping![role];
    }
    if (preview?.kind === 'xml' && draft.activity) delete draft.classifier;
    submit(Object.fromEntries(Object.entries(draft).filter(([, value]) => value !== undefined)));
  }

  const picker = (role: Role): HTMLElement => framed(role, pickers.get(role)!);
  return h(
    'form',
    { class: 'stack', onsubmit },
    h(
      'div',
      { class: 'choices' },
      ...roles.filter((role) => !isRare(role)).map(picker),
      ...settings.filter(isProminent).map(setting),
    ),
    preview && table,
    h(
      'details',
      {},
      h('summary', {}, 'More options'),
      h('div', { class: 'choices' }, ...roles.filter(isRare).map(picker), ...further.map(setting)),
    ),
    h('div', { class: 'row' }, ...actions),
  );
}

function valueOf(name: Setting, text: string): unknown {
  if (!text.trim()) return undefined;
  if (name === 'startWords' || name === 'endWords') return text.split(',').flatMap((word) => word.trim() || []);
  return name === 'header' ? +text : name === 'timeZone' ? text.trim() : text;
}

function select(choices: Choice[], value: string): HTMLSelectElement {
  return h('select', {}, ...choices.map(([key, label]) => h('option', { value: key, selected: key === value }, label)));
}

function settingControl(name: Setting, options: ReadOptions, preview?: Preview, question?: Question) {
  const labels = SETTINGS[name][1];
  const asked = name === question?.option;
  const lists = { sheet: preview?.sheets, classifier: preview?.classifiers, objectType: preview?.objectTypes };
  const listed = lists[name as keyof typeof lists];
  const values = asked ? question.choices : (listed ?? Object.keys(labels ?? {}));
  const fallback =
    name === 'lifecycle' ? 'pair' : name === 'sheet' || name === 'objectType' ? preview?.[name] : undefined;
  const value = `${options[name] ?? fallback ?? ''}`;
  if (values.length === 0) return h('input', { type: name === 'header' ? 'number' : 'text', min: 0, value });
  const label = (choice: string, index: number): string =>
    labels?.[choice] ?? (asked && question.examples ? `${choice}:  ${question.examples[index]}` : choice);
  const choices = values.map((choice, index): Choice => [choice, label(choice, index)]);
  if (asked || !fallback) choices.unshift(['', asked ? 'Choose…' : 'Automatic']);
  return select(choices, value);
}

/** Edits `chosen` in place. A part may take several columns, which are then combined. */
function columnPicker(role: Role, chosen: string[], columns: string[], changed: () => void): HTMLFieldSetElement {
  const picker = h('fieldset', { 'aria-label': ROLES[role] });
  const render = (count: number): void => {
    const selects = Array.from({ length: count }, (_, index) => {
      const required = index === 0 && (role === 'case' || role === 'activity');
      const choices = columns.map((column): Choice => [column, column]);
      const control = select([['', required ? 'Choose…' : 'None'], ...choices], chosen[index] ?? '');
      control.required = required;
      control.ariaLabel = `${ROLES[role]} column${index > 0 ? ` ${index + 1}` : ''}`;
      control.onchange = () => {
        chosen.splice(0, Infinity, ...selects.map(({ value }) => value).filter(Boolean));
        changed();
      };
      return control;
    });
    const add = iconButton('plus', `Combine with another column for: ${ROLES[role]}`, () => {
      render(chosen.length + 1);
      [...picker.querySelectorAll('select')].at(-1)?.focus();
    });
    fill(
      picker,
      h('span', {}, ROLES[role]),
      h('div', { class: 'parts' }, ...selects, role !== 'transition' && role !== 'sorting' && add),
    );
  };
  render(Math.max(1, chosen.length));
  return picker;
}

function previewTable({ columns, rows }: Preview, mapping: Record<Role, string[]>): HTMLElement {
  const parts = columns.map((column) =>
    (Object.keys(ROLES) as Role[]).filter((role) => mapping[role].includes(column)).map((role) => ROLES[role]),
  );
  const marked = (index: number) => ({ class: parts[index].length > 0 && 'mapped' });
  const heading = (column: string, index: number) =>
    h('th', { scope: 'col', ...marked(index) }, h('small', {}, parts[index].join(', ') || 'Attribute'), column);
  return h(
    'table',
    {},
    h('thead', {}, h('tr', {}, ...columns.map(heading))),
    h('tbody', {}, ...rows.map((row) => h('tr', {}, ...row.map((cell, i) => h('td', marked(i), cell.slice(0, 80)))))),
  );
}
