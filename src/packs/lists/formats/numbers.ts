/** A catalogue that is only the numbers of its cards, one a line. */
import { type ListContents, type ListFile, textLines } from '../list-file.ts';
import { listOfTable } from '../table.ts';

export function read(file: ListFile): ListContents {
  const rows = textLines(file).flatMap(({ line, text }) =>
    text.startsWith('#') ? [] : [{ line, cells: [text] }],
  );
  return listOfTable({ file: file.file, header: ['number'], rows }, file, { ownColumns: false });
}
