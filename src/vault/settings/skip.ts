import * as z from 'zod';
import { folded, isHidden, isWithin, tidyPath } from '../../disk/paths';
import { isInboxList } from '../../markdown/notes/note';
import type { Files } from '../files/files';
import type { Skip } from '../files/listing';
import { findBacklogFolders } from './backlog';
import type { Config } from './config/config';
import { compileGlobs } from './config/exclusion';
import type { Layout } from './layouts';
import { optionalText } from './layouts/detector';
import { listHiddenByLogseq } from './layouts/logseq';
import { listTemplateFolders } from './layouts/templates';
import { pluginFile } from './config/obsidian';

const APP_SETTINGS = '.obsidian/app.json';

const AppSettings = z.object({ userIgnoreFilters: z.array(z.string()).nullish() });
const Templates = z.object({ folder: optionalText });
const Templater = z.object({ templates_folder: optionalText });

/** Finds what is never read: templates, backups, drafts and the user's exclusions. */
export function findSkip(files: Files, { exclude }: Config): Skip {
  const backlog = findBacklogFolders(files);
  const paths = [
    ...listTemplateFolders(files),
    files.settings('.obsidian/templates.json', Templates)?.folder,
    files.settings(pluginFile('templater-obsidian'), Templater)?.templates_folder,
    ...listHiddenByLogseq(files),
    ...backlog.drafts,
  ]
    .map((path) => tidyPath(path ?? '') ?? '')
    .filter((path) => path !== '' && files.has(path));
  const skipped = new Set(paths.map((path) => files.spell(path)));
  const matches = compileGlobs(exclude);
  const note = (path: string): boolean => (skipped.size > 0 && skipped.has(path)) || matches(path);
  return {
    rules: [...skipped, ...exclude],
    unhidden: backlog.tasks
      .filter((path) => isHidden(path) && files.has(path))
      .map((path) => files.spell(path)),
    note,
    folder: (path) => note(path) || `/${path}`.endsWith('/node_modules'),
  };
}

/**
 * Reads Obsidian's "Excluded files". People use that to tidy their search, so it never hides daily
 * notes, the inbox or projects.
 */
export function findIgnored(
  files: Files,
  { inboxFolder, projectsFolder, journal }: Layout,
  dailyNotes: ReadonlyMap<string, unknown>,
): { rules: string[]; isIgnored: (path: string) => boolean } {
  const rules = files.settings(APP_SETTINGS, AppSettings)?.userIgnoreFilters?.filter(Boolean) ?? [];
  const tests = rules.flatMap((rule): ((path: string) => boolean)[] => {
    const source = /^\/(.+)\/$/.exec(rule)?.[1];
    if (!source) return [(path) => folded(path).startsWith(folded(rule))];
    try {
      const pattern = new RegExp(source, 'i');
      return [(path) => pattern.test(path)];
    } catch {
      files.report(
        APP_SETTINGS,
        'misconfigured',
        `The excluded-files rule ${rule} is not a regular expression.`,
      );
      return [];
    }
  });
  const isKept = (path: string): boolean =>
    dailyNotes.has(path) ||
    path === journal ||
    isInboxList(path) ||
    [inboxFolder, projectsFolder].some((folder) => folder && isWithin(path, folder));
  return { rules, isIgnored: (path) => tests.some((test) => test(path)) && !isKept(path) };
}
