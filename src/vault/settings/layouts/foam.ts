import * as z from 'zod';
import { tidyPath } from '../../../disk/paths';
import { findFrontMatter } from '../../../markdown/text/front-matter';
import { jsonc } from '../../../markdown/text/libraries';
import { findKey, parseMapping } from '../../../markdown/text/yaml';
import { optionalText, SNIPPET_TOKENS, toFolderAndFormat, type Detector } from './detector';
import { findDailyTemplate } from './templates';

const EDITOR_SETTINGS = '.vscode/settings.json';

const Template = z.object({ foam_template: z.object({ filepath: optionalText }).nullish() });
const EditorSettings = z.object({
  'foam.templates.folder': optionalText,
  'foam.openDailyNote.directory': optionalText,
  'foam.openDailyNote.filenameFormat': optionalText,
  'foam.openDailyNote.titleFormat': optionalText,
});

/** A template may use Foam's own variables, and those of VS Code's snippets. */
const VARIABLE =
  /\$\{FOAM_DATE_FORMAT:([^{}]+)\}|\$\{((?:FOAM|CURRENT)_[A-Z_]+)\}|\$((?:FOAM|CURRENT)_[A-Z_]*[A-Z])/g;
const FORMATS: Partial<Record<string, string>> = {
  ...SNIPPET_TOKENS,
  YEAR_SHORT: 'YY',
  DATE: 'DD',
  DAY_NAME: 'dddd',
  DAY_NAME_SHORT: 'ddd',
  DAY_ISO: 'E',
  WEEK_YEAR: 'GGGG',
  SECONDS_UNIX: 'X',
  FORMAT: 'YYYY-MM-DDTHH:mm:ss',
};
const TITLES = ['FOAM_TITLE', 'FOAM_TITLE_SAFE', 'FOAM_SLUG'];

/** Foam names notes with the `dateformat` package, whose tokens and named masks differ from moment's. */
const MASKS: Partial<Record<string, string>> = {
  isoDate: 'yyyy-mm-dd',
  shortDate: 'm/d/yy',
  mediumDate: 'mmm d, yyyy',
  longDate: 'mmmm d, yyyy',
  fullDate: 'dddd, mmmm d, yyyy',
};
const fromMask = (mask: string): string =>
  (MASKS[mask] ?? mask).replace(
    /'([^']*)'|"([^"]*)"|dS|d+|[ym]+/g,
    (token, single?: string, double?: string) => {
      const literal = single ?? double;
      if (literal !== undefined) return `[${literal}]`;
      return token === 'dS' ? 'Do' : token.startsWith('ddd') ? token : token.toUpperCase();
    },
  );

export const foam: Detector = (files) => {
  const editor = files.peek(EDITOR_SETTINGS).includes('"foam.')
    ? files.settings(EDITOR_SETTINGS, EditorSettings, (text) => jsonc().parse(text) as unknown)
    : undefined;
  const directory = editor?.['foam.openDailyNote.directory'];
  const mask = editor?.['foam.openDailyNote.filenameFormat'];
  const templates = tidyPath(editor?.['foam.templates.folder'] ?? '') || '.foam/templates';
  const own = `${templates}/daily-note.md`;
  if (!files.has(own) && !directory && !mask) return undefined;
  // Foam applies only `daily-note.md`, so people insert a template of another name, such as `daily.md`, by hand.
  const file = files.has(own) ? own : (findDailyTemplate(files, templates) ?? own);
  const hasTemplate = files.has(file);

  const nameFormat = fromMask(withSlashes(mask || 'isoDate'));
  const titleFormat = fromMask(editor?.['foam.openDailyNote.titleFormat'] || mask || 'isoDate');
  const toTokens = ([, custom, braced, bare]: (string | undefined)[]): string | undefined => {
    const name = braced ?? bare ?? '';
    return (
      custom ??
      (TITLES.includes(name) ? titleFormat : FORMATS[name.replace(/^(?:FOAM_DATE|CURRENT)_/, '')])
    );
  };
  const found = {
    tool: 'Foam',
    file: hasTemplate ? file : EDITOR_SETTINGS,
    ...(hasTemplate ? { template: file } : { templateText: () => '# $FOAM_TITLE\n' }),
    translate: (template: string) =>
      withoutTabStops(
        split(template).note.replace(VARIABLE, (...match: string[]) =>
          toTokens(match) ? `{{date:${toTokens(match) ?? ''}}}` : '',
        ),
      ),
  };
  const settings = files.settings(file, Template, (text) =>
    parseMapping(withSlashes(split(text).settings)),
  );
  const path = settings?.foam_template?.filepath.replace(/\/+/g, '/').replace(/\.md$/i, '') ?? '';
  if (path.includes('$'))
    return {
      ...found,
      ...toFolderAndFormat(path, VARIABLE, (match) => toTokens(match) ?? `[${match[0]}]`),
    };
  return directory || mask ? { ...found, folder: directory ?? '', format: nameFormat } : found;
};

/** Backslashes are replaced before the YAML is parsed, since in double quotes YAML takes them for escapes. */
const withSlashes = (text: string): string => text.replace(/\\\\|\\(?!"|u[\da-fA-F]{4})/g, '/');

/** Replaces each snippet tab stop with its default or first choice, innermost first. `{{…}}` is left whole. */
function withoutTabStops(text: string): string {
  const stop = /(?<!\\)\$(?:\d+|\{\d+(?::((?:\{\{[^{}]*\}\}|\\.|[^{}\\])*)|\|([^,|]*)[^|]*\|)?\})/g;
  for (let depth = 0; depth < 5; depth++) text = text.replace(stop, '$1$2');
  return text.replace(/\\([$}\\])/g, '$1');
}

/** The `foam_template` key is for Foam. The rest of the front matter belongs to the new note. */
function split(template: string): { settings: string; note: string } {
  const { yaml = '', end = 0 } = findFrontMatter(template) ?? {};
  const key = findKey(yaml, 'foam_template');
  // An error in an earlier line can hide the key. Parsing all of it then reports that error.
  if (!key) return { settings: yaml.includes('foam_template') ? yaml : '', note: template };
  const settings = yaml.slice(key.start, key.end);
  const isAllSettings = settings.trim() === yaml.trim();
  return {
    settings,
    note: isAllSettings ? template.slice(end).trimStart() : template.replace(settings, ''),
  };
}
