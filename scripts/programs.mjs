// The programs that tests need beyond Node, and where to find them.
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of the first of these programs on PATH or in the extra folders, with or without `.exe`. */
export function findProgram(names, extraFolders = []) {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...extraFolders];
  return names
    .flatMap((name) => [name, `${name}.exe`])
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

function postgresFolders() {
  return ['/usr/lib/postgresql', 'C:/Program Files/PostgreSQL']
    .filter(existsSync)
    .flatMap((base) => readdirSync(base).map((version) => join(base, version, 'bin')));
}

/** Keyed by Debian package; each finder returns a path, or undefined. A test that needs one has its name as a tag. */
export const programs = {
  chromium: () =>
    process.env.CARDMILL_CHROMIUM ??
    findProgram(
      ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome', 'chrome'],
      ['/Applications/Google Chrome.app/Contents/MacOS', 'C:/Program Files/Google/Chrome/Application'],
    ),
  'firefox-esr': () =>
    process.env.CARDMILL_FIREFOX ??
    findProgram(
      ['firefox-esr', 'firefox'],
      ['/Applications/Firefox.app/Contents/MacOS', 'C:/Program Files/Mozilla Firefox'],
    ),
  postgresql: () => findProgram(['initdb'], postgresFolders()),
  'nginx-light': () => findProgram(['nginx'], ['/usr/sbin']),
  'poppler-utils': () => findProgram(['pdftoppm']),
  openssl: () => findProgram(['openssl']),
};

export const missingPrograms = () => Object.keys(programs).filter((name) => !programs[name]());

const HOMEBREW = {
  chromium: 'google-chrome',
  'firefox-esr': 'firefox',
  'nginx-light': 'nginx',
  'poppler-utils': 'poppler',
};

/** What to type to get these programs. */
export function installHint(names, platform = process.platform) {
  if (platform === 'darwin') return `brew install ${names.map((name) => HOMEBREW[name] ?? name).join(' ')}`;
  const apt = `sudo apt-get install ${names.join(' ')}`;
  return platform === 'linux' ? apt : `${apt} (on Debian; here, install them and put them on PATH)`;
}
