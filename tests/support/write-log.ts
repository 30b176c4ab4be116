// Writes a log, given as [{ id, events: [{ activity, time, who }] }] with times in microseconds, in every format.
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

const escaped = (text) => text.replace(/[&<>"\n\t]/g, (character) => `&#${character.charCodeAt(0)};`);

function isoTime(micros) {
  const fraction = `${micros % 1e6}`.padStart(6, '0');
  return `${new Date((micros - (micros % 1e6)) / 1000).toISOString().slice(0, 19)}.${fraction}Z`;
}

const HEADER = ['case', 'activity', 'timestamp', 'who'];

/** One [case, activity, time, who] for each event. */
export const rowsOf = (log) => log.flatMap(({ id, events }) => events.map((e) => [id, e.activity, e.time, e.who]));

const spelt = ([id, activity, time, who]) => [id, activity, isoTime(time), who];

export function toCsv(log, separator = ',', rows = rowsOf(log)) {
  const field = (text) => (/[",;\t\n|]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return [HEADER, ...rows.map(spelt)].map((row) => `${row.map(field).join(separator)}\n`).join('');
}

const objectsOf = (log) =>
  rowsOf(log)
    .map(spelt)
    .map(([id, activity, timestamp, who]) => ({ case: { id }, activity, timestamp, who }));

export const toJsonLines = (log) =>
  objectsOf(log)
    .map((object) => `${JSON.stringify(object)}\n`)
    .join('');

export const toJsonArray = (log) => JSON.stringify(objectsOf(log), null, 1);

export function toXes(log) {
  const text = (key, value) => `<string key="${key}" value="${escaped(value)}"/>`;
  const event = ({ activity, time, who }) =>
    `<event>${text('concept:name', activity)}<date key="time:timestamp" value="${isoTime(time)}"/>` +
    `${who && text('done by', who)}</event>\n`;
  const traces = log.map(
    ({ id, events }) => `<trace>${text('concept:name', id)}\n${events.map(event).join('')}</trace>`,
  );
  const classifier = `<classifier name="Name and who" keys="concept:name 'done by'"/>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<log>${classifier}\n${traces.join('\n')}</log>\n`;
}

export function toMxml(log) {
  const entry = ({ activity, time, who }) =>
    `<AuditTrailEntry><WorkflowModelElement>${escaped(activity)}</WorkflowModelElement>` +
    `<Timestamp>${isoTime(time)}</Timestamp><Originator>${escaped(who)}</Originator></AuditTrailEntry>\n`;
  const instance = ({ id, events }) =>
    `<ProcessInstance id="${escaped(id)}">${events.map(entry).join('')}</ProcessInstance>`;
  return `<WorkflowLog><Process id="p">${log.map(instance).join('')}</Process></WorkflowLog>`;
}

export function toParquet(log) {
  const rows = rowsOf(log);
  const times = { type: 'INT64', converted_type: 'TIMESTAMP_MICROS' };
  const texts = { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
  const columns = HEADER.map((name, index) => ({
    name,
    repetition_type: 'REQUIRED',
    ...(index === 2 ? times : texts),
  }));
  return Buffer.from(
    parquetWriteBuffer({
      schema: [{ name: 'root', num_children: columns.length }, ...columns],
      columnData: HEADER.map((name, i) => ({ name, data: rows.map((row) => (i === 2 ? BigInt(row[i]) : row[i])) })),
      rowGroupSize: 7,
    }),
  );
}

/** `sheets` maps names to rows, whose cells are texts, numbers or dates. */
export function workbook(sheets) {
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value instanceof Date) return `<c ${place} s="1"><v>${value.getTime() / 864e5 + 25569}</v></c>`;
    if (typeof value === 'number') return `<c ${place}><v>${value}</v></c>`;
    return `<c ${place} t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  };
  const line = (cells, row) => `<row r="${row + 1}">${cells.map((v, column) => cell(v, column, row)).join('')}</row>`;
  const office = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="${office}/${type}" Target="${target}"/>`;
  const names = Object.keys(sheets);
  const listed = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`);
  const related = names.map((_, i) => relation(`s${i}`, 'worksheet', `worksheets/sheet${i}.xml`));
  const parts = {
    '[Content_Types].xml': '<Types/>',
    'xl/workbook.xml': `<workbook xmlns:r="${office}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${related.join('')}${relation('t', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
  };
  names.forEach((name, i) => {
    parts[`xl/worksheets/sheet${i}.xml`] =
      `<worksheet><sheetData>${sheets[name].map(line).join('')}</sheetData></worksheet>`;
  });
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)]))));
}

export const toXlsx = (log) =>
  workbook({
    Events: [HEADER, ...rowsOf(log).map(([id, activity, time, who]) => [id, activity, new Date(time / 1000), who])],
  });
