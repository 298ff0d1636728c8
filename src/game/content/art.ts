import { suggest } from '../../core/suggest.ts';
import type { Document } from '../../tables/document.ts';
import { quote } from '../../tables/text.ts';
import type { Art } from '../model.ts';
import { type Entry, part, type Sources } from './sources.ts';

export interface KnownArt {
  /** With this, each icon must be one of these names. */
  icons?: ReadonlySet<string> | undefined;
  /** With this, each picture must be one of these paths. */
  images?: ReadonlySet<string> | undefined;
}

/** No SVG: opened by its own address, one could run a script as the game's site. */
export const IMAGE_FILE = /\.(?:png|jpe?g|webp|avif|gif)$/i;

/** Checks the icons and pictures that content names, and remembers the pictures. */
export class ArtChecker {
  readonly used = new Set<string>();
  private readonly sources: Sources;
  private readonly known: KnownArt;

  constructor(sources: Sources, known: KnownArt) {
    this.sources = sources;
    this.known = known;
  }

  icon(name: string, at: Document): string {
    const { icons } = this.known;
    if (icons && !icons.has(name)) {
      const guess = suggest(name, icons);
      const cure = guess.startsWith('Did') ? guess : 'Pick a name from game-icons.net';
      this.sources.fault(at, 'unknown-icon', `there is no icon ${quote(name)}`, cure);
    }
    return name;
  }

  image({ value, document }: Entry<{ image?: string | undefined }>): { image?: string } {
    if (value.image === undefined) return {};
    const path = value.image.replaceAll('\\', '/').replace(/^\.\//, '');
    const fault = (message: string, cure: string) =>
      this.sources.fault(part(document, 'image'), 'bad-image', message, cure);
    const { images } = this.known;
    if (!IMAGE_FILE.test(path)) fault(`${quote(path)} is not a picture`, 'Use PNG, JPEG, WebP, AVIF or GIF');
    else if (/^\/|:|(^|\/)\.\.\//.test(path))
      fault(`${quote(path)} is outside the game's folder`, 'Copy it in');
    else if (images && !images.has(path))
      fault(`the folder has no picture ${quote(path)}`, suggest(path, images));
    this.used.add(path);
    return { image: path };
  }

  of(entry: Entry<{ icon?: string | undefined; image?: string | undefined }>, fallback: string): Art {
    return {
      icon: this.icon(entry.value.icon ?? fallback, part(entry.document, 'icon')),
      ...this.image(entry),
    };
  }
}
