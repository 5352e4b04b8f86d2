import { folded, isNote } from '../../../disk/paths';
import { logseqTemplateIn } from '../../../markdown/outline/logseq-templates';
import type { Files } from '../../files/files';
import { fromUnicodeTokens, type Detector } from './detector';

const FILE = 'logseq/config.edn';
const STRING = String.raw`"((?:[^"\\]|\\.)*)"`;

const ORG = 'This graph is in Org mode, and Freshlist reads only Markdown.';

export const isLogseq = (files: Files): boolean => files.has(FILE);

export const logseq: Detector = (files) => {
  if (!isLogseq(files)) return undefined;
  const edn = readEdn(files);
  const setting = (key: string): string | undefined =>
    new RegExp(`${key}\\s+${STRING}`).exec(edn)?.[1];
  const template = /:default-templates\s*\{[^{}]*?:journals\s+"([^"]+)"/.exec(edn)?.[1];
  const folder = setting(':journals-directory') || 'journals';
  const isOrg = /:preferred-format\s+[:"]org\b/i.test(edn);
  const orgNote = files.namesIn(folder).find((name) => name.endsWith('.org'));
  if (isOrg) files.report(FILE, 'unsupported', ORG);
  else if (orgNote)
    files.report(
      files.spell(`${folder}/${orgNote}`),
      'unsupported',
      'Notes in Org mode, such as this one, are not read.',
      1,
    );
  return {
    tool: 'Logseq',
    file: FILE,
    folder,
    format: fromUnicodeTokens(setting(':journal/file-name-format') || 'yyyy_MM_dd'),
    refusal: isOrg ? ORG : undefined,
    templateText: template
      ? () => findTemplate(files, template, [setting(':pages-directory') || 'pages', folder])
      : undefined,
    translate: (text) =>
      text.replace(
        /<%\s*(today|yesterday|tomorrow|time|current page)\s*%>/gi,
        (_, word: string) => {
          const shift = { yesterday: '-1d', tomorrow: '+1d' }[word.toLowerCase()] ?? '';
          return word === 'time'
            ? '{{time}}'
            : `[[{{date${shift}:${fromUnicodeTokens(setting(':journal/page-title-format') || 'MMM do, yyyy')}}}]]`;
        },
      ),
  };
};

/** Reads the keyword that Logseq gives a new task. */
export const readOpenKeyword = (files: Files): 'TODO' | 'LATER' =>
  /:preferred-workflow\s+:now\b/.test(readEdn(files)) ? 'LATER' : 'TODO';

/** A template can be a block of any page, so the pages with a likely name are tried first. */
function findTemplate(files: Files, name: string, folders: string[]): string | undefined {
  const paths = folders.flatMap((folder) =>
    files
      .namesIn(folder)
      .filter(isNote)
      .map((note) => `${folder}/${note}`),
  );
  const isLikely = (path: string): boolean =>
    /templ|contents/i.test(path) || folded(path).includes(folded(name));
  for (const path of [...paths.filter(isLikely), ...paths.filter((each) => !isLikely(each))]) {
    // People exclude their page of templates so that its tasks are not listed, and still want it as the template.
    const text = (isLikely(path) && files.isExcluded(path) && files.text(path)) || files.peek(path);
    const template = text.includes('template::') ? logseqTemplateIn(text, name) : undefined;
    if (template !== undefined) return template;
  }
  files.report(FILE, 'misconfigured', `No page has the journal template "${name}".`, 1);
  return undefined;
}

/** Lists Logseq's backup folders, and the paths that the user has hidden from Logseq. */
export function listHiddenByLogseq(files: Files): string[] {
  const hidden = /:hidden\s*\[([^\]]*)\]/.exec(readEdn(files))?.[1] ?? '';
  const paths = [...hidden.matchAll(new RegExp(STRING, 'g'))].map(([, path = '']) => path);
  return ['logseq/bak', 'logseq/version-files', ...paths];
}

/** Reads Logseq's settings without their comments, where the stock file keeps examples that look like settings. */
const readEdn = (files: Files): string =>
  (files.text(FILE) ?? '').replace(new RegExp(`${STRING}|;.*`, 'g'), (token) =>
    token.startsWith(';') ? '' : token,
  );
