// What a column's name suggests. Names only ever choose among the readings that the values allow.

/** A name without the case, accents, spaces and punctuation that vary between exports. */
export const plainName = (name: string): string => wordsOf(name).replaceAll(' ', '');

/** The same with a space between its words. */
export const wordsOf = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const ID = '(id|no|nr|num|number|nummer|key|name|identifier|code|ref)';

/** For each part, patterns for plain names, the most telling first. */
export const caseNames = [
  /^caseconceptname$/,
  new RegExp(`^(case|trace|processinstance|fall|caso|zaak|dossier)${ID}$|^id(case|caso)$`),
  /^(case|trace|processinstance|fall|caso|zaak|dossier)$|(case|trace)id$/,
];
export const activityNames = [
  /^(event)?conceptname$/,
  /^(activity|aktivitat|activiteit|activite|actividad|atividade|attivita)(name|label|en)?$/,
  /^(event|task|action|operation|step|processstep)(name|label)?$|activity(name)?$/,
  /^(event|task|action|activity)(type|code|id)$|activitytype$|^(status|state)$/,
];
export const timeNames = [
  /^(event)?timetimestamp$/,
  /^(event|activity)?(timestamp|datetime|time|date|ts|zeit|zeitstempel|datum|fecha)(utc)?$/,
  /timestamp|(^|[^a])end|complet|finish|stop/,
  /time|date|zeit|datum|fecha|(ed(at|on)|when)$/,
];
export const COUNTER_NAME =
  /^(seq(uence)?(no|nr|number)?|(step|event)(no|nr|number|order|index)|sort(ing|order|key)?)$/;
export const SUBJECT_NAME = new RegExp(
  `.${ID}$|^(id|number|order|ticket|patient|incident|claim|invoice|request|session|instance)$`,
);
export const OTHER_ID_NAME =
  /^(event|row|line|step|seq|activity|task|user|resource|org|agent|employee|staff)|name$|code$/;

/** These are for words. */
export const CLOCK_NAME = /time|zeit|uhr|hora|heure|tijd|\bora\b|\btid\b|clock|hhmm|zet\b|ti?m\b/;
export const DURATION_NAME =
  /duration|elapsed|spent|worked|taken|effort|wait|processing|handling|dauer|duree|duracion|\b(lead|cycle)\b/;
export const PLANNED_NAME =
  /\bplan(ned)?\b|geplant|sched|deadline|target|expect|estimat|promis|forecast|expir|birth|\b(due|sla|eta|valid)\b|soll|fallig|prev[iu]|venc/;
export const BOOKKEEPING_NAME = /\bload(ed)?\b|updat|modif|import|export|extract|sync|ingest|insert|\betl\b/;
const START_NAME = /start|begin|anfang|debut|inici|inizio|開始|开始|начал|\b(from|von|desde|van|in)\b/;
const END_NAME =
  /^end|end(e|ed|time|date|timestamp|at|edat)?$|complet|finish|stop|終了|结束|\b(ende?|eind\w*|fin|fine|fim|to|bis|until|hasta|tot|out)\b/;

export type Side = 'start' | 'end' | '';

export const sideOf = (words: string): Side => (START_NAME.test(words) ? 'start' : END_NAME.test(words) ? 'end' : '');

export const rankOf = (patterns: RegExp[], name: string): number => patterns.findIndex((pattern) => pattern.test(name));

/** How many of case, activity and time these cells name, were they a header. */
export const namedRoles = (cells: string[]): number => {
  const names = cells.filter((cell) => cell.length < 60).map(plainName);
  return [caseNames, activityNames, timeNames.slice(0, 3)].filter((patterns) =>
    names.some((name) => rankOf(patterns, name) >= 0),
  ).length;
};
