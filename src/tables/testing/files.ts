import { strToU8, zipSync } from 'fflate';
import { CardmillError } from '../../core/errors.ts';

/** The first problem of the error that a call must raise. */
export async function refusal(call: () => unknown) {
  try {
    await call();
  } catch (error) {
    if (error instanceof CardmillError) return error.problems[0]!;
    throw error;
  }
  throw new Error('It was not refused');
}

/** Runs a reader on arbitrary input: any error but the project's own is a fault. */
export async function resultOrRefusal(call: () => unknown) {
  try {
    await call();
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
  }
}

export function sheetXml(rows: (string | number | null)[][]) {
  const cell = (value: string | number | null, at: string) => {
    if (value === null) return '';
    return typeof value === 'number'
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const row = (cells: (typeof rows)[0], at: number) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, `${String.fromCharCode(65 + column)}${at + 1}`)).join('')}</row>`;
  return `<worksheet><sheetData>${rows.map(row).join('')}</sheetData></worksheet>`;
}

export function workbook(sheets: Record<string, string>, hidden: string[] = []) {
  const names = Object.keys(sheets);
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (xml: (name: string, id: number) => string) =>
    names.map((name, at) => xml(name, at + 1)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets>${each((name, id) => `<sheet name="${name}"${hidden.includes(name) ? ' state="hidden"' : ''} sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${relations}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/sheet${at + 1}.xml`, sheets[name]!])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
