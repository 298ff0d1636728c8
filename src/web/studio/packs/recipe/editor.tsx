import { useId, useMemo, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../../core/errors.ts';
import { classes } from '../../../ui/classes.ts';
import { Glyph } from '../../../ui/icon.tsx';
import { Verdict } from '../../common/status.tsx';
import { problemInWords } from '../../common/words.ts';

interface Props {
  file: string;
  text: string;
  problems: readonly Problem[];
  onInput(text: string): void;
}

/** As in recipe.css. */
const LINE_HEIGHT = 21;
const LINES_DRAWN = 80;
const LONGEST_COLOURED = 1000;
const MOST_PROBLEMS = 8;
const TOKENS = /("[^"]*"(?!:))|((?<!\S)#.*)|([\w$-]+|"[^"]*")(?=:(?:\s|$))|((?<![\w-])\d[\d./%]*(?![\w-]))/g;
const TOKEN_KINDS = ['text', 'comment', 'key', 'figure'];

function coloured(line: string) {
  if (line.length > LONGEST_COLOURED) return line;
  let end = 0;
  const parts = [...line.matchAll(TOKENS)].flatMap(({ 0: token, index, ...groups }) => {
    const before = line.slice(end, index);
    end = index + token.length;
    return [
      before,
      <span key={index} class={TOKEN_KINDS.find((_, at) => groups[at + 1])}>
        {token}
      </span>,
    ];
  });
  return [...parts, line.slice(end)];
}

/** A plain text area over a drawing of the lines in view, which adds numbers, colour and each fault at its line. */
export function Editor({ file, text, problems, onInput }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const reportId = useId();
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const lines = useMemo(() => text.split('\n'), [text]);
  const first = Math.floor(scroll.top / LINE_HEIGHT);
  const lineOf = (problem: Problem) => (problem.file === file ? problem.line : undefined);

  const goTo = (line: number) => {
    const start = lines.slice(0, line - 1).reduce((total, { length }) => total + length + 1, 0);
    const element = area.current!;
    element.setSelectionRange(start, start);
    element.focus();
    element.scrollTo(0, (line - 4) * LINE_HEIGHT);
  };
  const keepIndent = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    const before = text.slice(0, area.current!.selectionStart);
    const indent = /^ */.exec(before.slice(before.lastIndexOf('\n') + 1))![0];
    // Unlike setting the value, this can be undone.
    if (document.execCommand('insertText', false, `\n${indent}${before.endsWith(':') ? '  ' : ''}`))
      event.preventDefault();
  };

  return (
    <>
      <div class="editor">
        <div class="editor-lines" aria-hidden="true" style={{ top: `${first * LINE_HEIGHT - scroll.top}px` }}>
          {lines.slice(first, first + LINES_DRAWN).map((line, offset) => {
            const number = first + offset + 1;
            const fault = problems.find((problem) => lineOf(problem) === number);
            return (
              <div key={number} class={classes(fault && 'faulty')}>
                <span class="gutter">
                  {fault && <Glyph name="warning" />}
                  {number}
                </span>
                <code style={{ marginLeft: `${-scroll.left}px` }}>{coloured(line)}</code>
                {fault && fault === problems.find(lineOf) && <p class="bubble">{problemInWords(fault)}</p>}
              </div>
            );
          })}
        </div>
        <textarea
          ref={area}
          aria-label="The recipe's text"
          aria-invalid={problems.length > 0}
          aria-describedby={reportId}
          value={text}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => onInput(event.currentTarget.value)}
          onKeyDown={keepIndent}
          onScroll={({ currentTarget }) =>
            setScroll({ top: currentTarget.scrollTop, left: currentTarget.scrollLeft })
          }
        />
      </div>
      <div id={reportId} class="editor-report" role="status">
        {problems.length === 0 && (
          <Verdict good>The recipe fits this list. Every tab follows your edits.</Verdict>
        )}
        {problems.slice(0, MOST_PROBLEMS).map((problem, at) => (
          <p key={at}>
            <Verdict good={false}>
              {lineOf(problem) ? (
                <button type="button" class="link" onClick={() => goTo(problem.line!)}>
                  Line {problem.line}
                </button>
              ) : (
                [problem.file ?? 'Refused', problem.line].filter(Boolean).join(', line ')
              )}
            </Verdict>{' '}
            {problemInWords(problem)}
          </p>
        ))}
        {problems.length > MOST_PROBLEMS && <p>And {problems.length - MOST_PROBLEMS} more.</p>}
      </div>
    </>
  );
}
