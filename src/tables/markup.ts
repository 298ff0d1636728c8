/** Reads XML as a tree of elements, and the tables of a web page as sheets, each with its line. */
import { Parser } from 'htmlparser2';
import { CardmillError } from '../core/errors.ts';
import type { Row, Sheet } from './header.ts';
import { checkLimit } from './limits.ts';
import { countLineBreaks } from './text.ts';

export interface XmlElement {
  /** In lower case, as are the attributes' names. */
  name: string;
  attributes: Record<string, string>;
  /** Its own text, trimmed. */
  text: string;
  children: XmlElement[];
  line: number;
}

/** Gives the line of each offset, which must be asked for in order. */
function lineCounter(text: string): (offset: number) => number {
  let [counted, line] = [0, 1];
  return (offset) => {
    line += countLineBreaks(text.slice(counted, offset));
    counted = Math.max(counted, offset);
    return line;
  };
}

/** The root element. Entities that the file itself declares are not expanded. */
export function readXml(text: string, file: string | undefined): XmlElement {
  const lineAt = lineCounter(text);
  const top: XmlElement = { name: '', attributes: {}, text: '', children: [], line: 1 };
  const open = [top];
  let count = 0;
  const fail = (line: number, message: string) =>
    new CardmillError({ code: 'bad-xml', file, line, message, cure: 'Check that the file is whole' });
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = { name, attributes, text: '', children: [], line: lineAt(parser.startIndex) };
        open.at(-1)!.children.push(element);
        checkLimit('nesting', open.push(element) - 1, file, element.line);
        checkLimit('xmlElements', ++count, file);
      },
      ontext(part) {
        open.at(-1)!.text += part;
      },
      onclosetag(name, isImplied) {
        const element = open.pop()!;
        const isEmptyTag =
          element.children.length === 0 && !element.text && text[parser.endIndex - 1] === '/';
        if (isImplied && !isEmptyTag) throw fail(element.line, `<${name}> opens here and is not closed`);
        element.text = element.text.trim();
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  parser.end(text);
  if (!top.children[0]) throw fail(1, 'the XML has no element');
  return top.children[0];
}

/** The elements of this name at any depth, in the file's order. */
export function findElements(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.flatMap((child) => (child.name === name ? [child] : findElements(child, name)));
}

/** Pages leave many tags open, so they may nest deeper than other files. */
const HTML_LEVELS_PER_LEVEL = 16;

interface OpenTable extends Sheet {
  row?: Row | undefined;
  cell?: { text: string; span: number } | undefined;
}

/** A table is named by its id, or else by its place in the page. */
export function readHtmlTables(text: string, file: string | undefined): Sheet[] {
  const lineAt = lineCounter(text);
  const tables: OpenTable[] = [];
  const open: OpenTable[] = [];
  let [depth, cells, isCode] = [0, 0, false];
  const parser = new Parser({
    onopentag(name, { id, colspan }) {
      checkLimit('nesting', ++depth / HTML_LEVELS_PER_LEVEL, file);
      isCode = name === 'script' || name === 'style';
      if (name === 'table')
        open.push(tables[tables.push({ name: id || `Table ${tables.length + 1}`, rows: [] }) - 1]!);
      const table = open.at(-1);
      if (table && name === 'tr') table.row = { line: lineAt(parser.startIndex), cells: [] };
      if (table?.row && (name === 'td' || name === 'th')) {
        endCell(table);
        table.cell = { text: '', span: Math.max(1, Number.parseInt(colspan ?? '', 10) || 1) };
      }
      if (table?.cell && /^(?:br|p|div)$/.test(name)) table.cell.text += ' ';
    },
    ontext(part) {
      const cell = open.at(-1)?.cell;
      if (cell && !isCode) cell.text += part;
    },
    onclosetag(name) {
      depth--;
      isCode = false;
      const table = open.at(-1);
      if (!table) return;
      if (name === 'td' || name === 'th' || name === 'tr') endCell(table);
      if (name === 'tr' && table.row?.cells.some(Boolean))
        checkLimit('rows', table.rows.push(table.row) - 1, file);
      if (name === 'tr') table.row = undefined;
      if (name === 'table') open.pop();
    },
  });
  function endCell(table: OpenTable): void {
    const { row, cell } = table;
    if (!row || !cell) return;
    cells += cell.span;
    checkLimit('cells', cells, file);
    checkLimit('columns', row.cells.length + cell.span, file, row.line);
    row.cells.push(cell.text.replace(/\s+/g, ' ').trim(), ...new Array<string>(cell.span - 1).fill(''));
    table.cell = undefined;
  }
  parser.end(text);
  return tables;
}
