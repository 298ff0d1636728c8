import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)/i;

const HEADING = `cardmill is under the MIT licence. Its icons are by Lorc, Delapouite and the other artists of
https://game-icons.net, under CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/).
This build also contains the following software and fonts.`;

/**
 * Build plugins that gather the licence of every package in a build. Vite's own list leaves out web workers and
 * fonts, so `collect` goes on the workers' builds too, and `write` on the main one, which ends last.
 */
export function licenceNotices(root) {
  const folders = new Set();
  const collect = () => ({
    name: 'collect-licences',
    generateBundle(_, files) {
      for (const file of Object.values(files)) {
        for (const source of file.type === 'chunk' ? file.moduleIds : file.originalFileNames) {
          const [folder] = PACKAGE_FOLDER.exec(source.replace('\0', '')) ?? [];
          if (folder) folders.add(resolve(root, folder));
        }
      }
    },
  });
  const write = () => ({
    name: 'write-licences',
    generateBundle() {
      const notices = [...new Set(Array.from(folders, noticeOf))].sort();
      this.emitFile({
        type: 'asset',
        fileName: 'licenses.txt',
        source: `${[HEADING, ...notices].join('\n\n\n')}\n`,
      });
    },
  });
  return { collect, write };
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const title = `${name} ${version}${license ? ` (${license})` : ''}`;
  const fallback = `By ${author?.name ?? author ?? 'its contributors'}. The package names its licence and ships no text of it.`;
  return [`${title}\n${'='.repeat(title.length)}`, ...(texts.length > 0 ? texts : [fallback])].join('\n\n');
}
