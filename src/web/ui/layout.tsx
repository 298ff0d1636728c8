/** Small building blocks that pages are laid out with. A page that uses them imports `layout.css` after `kit.css`. */

import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Button } from './button.tsx';
import { classes } from './classes.ts';
import { copyText } from './download.ts';
import { fieldsAreValid } from './fields.tsx';
import { Glyph, Icon } from './icon.tsx';
import { shellWord } from './words.ts';

interface PanelProps {
  title: ComponentChildren;
  /** Stands beside the title. */
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, aside, children, ...rest }: PanelProps) {
  return (
    <section class={classes('panel paper stack', rest.class)}>
      <header class="row panel-head">
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

type Figure = readonly [value: ComponentChildren, label: string];

export function Figures({ figures }: { figures: readonly (Figure | false | undefined)[] }) {
  return (
    <dl class="figures">
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure[1]}>
              <dt>{figure[1]}</dt>
              <dd>{figure[0]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Facts that are missing or blank are left out. */
export function Facts({ facts }: { facts: readonly (readonly [name: string, value: ComponentChildren])[] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value || value === 0)
        .map(([name, value], at) => (
          <div key={at}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

const OutdatedContext = createContext(false);

export const useOutdated = () => useContext(OutdatedContext);

/** While `when` holds, its children show an earlier result, so their download and print buttons wait. */
export function Outdated({ when, children }: { when: boolean; children: ComponentChildren }) {
  const isOutdated = useOutdated() || when;
  return <OutdatedContext.Provider value={isOutdated}>{children}</OutdatedContext.Provider>;
}

/** Any field on the page may shape the file, so an invalid one blocks it. */
export function DownloadButton({
  onClick,
  disabled,
  children,
}: {
  onClick(): unknown;
  disabled?: boolean;
  children: ComponentChildren;
}) {
  return (
    <Button
      size="compact"
      disabled={disabled ?? false}
      busy={useOutdated()}
      onClick={() => fieldsAreValid() && onClick()}
    >
      <Glyph name="download" />
      <span class="sr-only">Download </span>
      {children}
    </Button>
  );
}

/** The command that does at a terminal what the page has just done. */
export function CommandLine({ label, words }: { label: string; words: readonly string[] }) {
  const command = ['cardmill', ...words].map(shellWord).join(' ');
  return (
    <p class="command small">
      <span class="muted">{label}</span>
      <code>{command}</code>
      <Button
        kind="quiet"
        size="compact"
        aria-label="Copy the command"
        onClick={() => fieldsAreValid() && copyText(command)}
      >
        <Glyph name="copy" />
      </Button>
    </p>
  );
}

/** A bar that repeats a figure standing beside it. */
export function Meter({ share, paint }: { share: number; paint?: string }) {
  return <span class="meter" style={{ '--filled': `${100 * Math.min(1, share || 0)}%`, '--paint': paint }} />;
}

export function Empty({
  icon,
  title,
  text,
  children,
}: {
  icon: string;
  title: string;
  /** Why there is nothing, or what will come. */
  text: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="panel stack empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p class="prose muted">{text}</p>
      {children}
    </section>
  );
}

/** A verdict in a sign and words, as well as a colour. */
export function Verdict({ good, children }: { good: boolean; children: ComponentChildren }) {
  return (
    <span class={`verdict ${good ? 'good' : 'bad'}`}>
      <Glyph name={good ? 'check' : 'warning'} />
      <span>{children}</span>
    </span>
  );
}
