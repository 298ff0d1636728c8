// The programs that tests need beyond Node, and where to find them.
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function find(names, extraFolders = []) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...extraFolders];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function postgresFolders() {
  const base = '/usr/lib/postgresql';
  return existsSync(base) ? readdirSync(base).map((version) => join(base, version, 'bin')) : [];
}

/** Keyed by Debian package; each finder returns a path, or undefined. */
export const programs = {
  chromium: () =>
    process.env.CARDMILL_CHROMIUM ??
    find(
      ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'],
      ['/Applications/Google Chrome.app/Contents/MacOS'],
    ),
  postgresql: () => find(['initdb'], postgresFolders()),
  'nginx-light': () => find(['nginx'], ['/usr/sbin']),
  'poppler-utils': () => find(['pdftoppm']),
  openssl: () => find(['openssl']),
};
