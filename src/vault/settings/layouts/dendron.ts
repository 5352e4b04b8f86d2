import * as z from 'zod';
import { noteName } from '../../../core/words';
import { tidyPath } from '../../../disk/paths';
import { findLineBreak } from '../../../markdown/text/cursor';
import { findFrontMatter } from '../../../markdown/text/front-matter';
import { applySplices, inOrder } from '../../../markdown/text/splice';
import { findKey, parseMapping } from '../../../markdown/text/yaml';
import { fromUnicodeTokens, optionalText, SNIPPET_TOKENS, type Detector } from './detector';

const FILE = 'dendron.yml';

const Vaults = z
  .array(
    z.object({ fsPath: optionalText, name: optionalText, selfContained: z.boolean().nullish() }),
  )
  .nullish();
const Journal = z
  .object({
    dailyDomain: optionalText,
    dailyVault: optionalText,
    name: optionalText,
    dateFormat: optionalText,
  })
  .nullish();
/** Older workspaces have the keys of `workspace` at the top of the file. */
const Workspace = z.object({ vaults: Vaults, journal: Journal });
const Settings = Workspace.extend({ workspace: Workspace.nullish() });

const VARIABLES: Partial<Record<string, string>> = {
  ...SNIPPET_TOKENS,
  DAY: 'DD',
  DAY_OF_WEEK: 'd',
  DAY_OF_WEEK_ABBR: 'ddd',
  DAY_OF_WEEK_FULL: 'dddd',
  QUARTER: 'Q',
};

/** Dendron reads no note that lacks these keys, and each note needs an id of its own. */
const FRONT_MATTER =
  "id: {{id}}\ntitle: '{{date:YYYY-MM-DD}}'\ndesc: ''\nupdated: {{timestamp}}\ncreated: {{timestamp}}\n";
const OWN_KEYS = ['id', 'title', 'desc', 'updated', 'created'];

export const dendron: Detector = (files) => {
  const settings = files.settings(FILE, Settings, parseMapping);
  if (!settings) return undefined;
  const vaults = settings.workspace?.vaults ?? settings.vaults ?? [];
  const { dailyDomain, dailyVault, name, dateFormat } =
    settings.workspace?.journal ?? settings.journal ?? {};
  const isDailyVault = (each: (typeof vaults)[number]): boolean =>
    Boolean(dailyVault) && (each.name || noteName(each.fsPath)) === dailyVault;
  const { fsPath = '', selfContained } = vaults.find(isDailyVault) ?? vaults[0] ?? {};
  // A self-contained vault keeps its notes in a folder of their own.
  const folder = selfContained && files.has('notes') ? `${fsPath}/notes` : fsPath;
  const domain = dailyDomain || 'daily';
  const inVault = (note: string): string => tidyPath(`${folder}/${note}`) ?? '';
  const bySchema = /template:\s+(?:id:\s*)?["']?([\w.-]+)/.exec(
    files.text(inVault(`dendron.${domain}.schema.yml`)) ??
      files.text(inVault(`${domain}.schema.yml`)) ??
      '',
  )?.[1];
  const template = [bySchema, `templates.${domain}`, `dendron.templates.${domain}`]
    .map((each) => inVault(`${each ?? ''}.md`))
    .find((path) => files.has(path));
  return {
    tool: 'Dendron',
    file: FILE,
    folder,
    format: `[${domain}.${name || 'journal'}.]${fromUnicodeTokens(dateFormat || 'y.MM.dd')}`,
    template,
    templateText: template ? undefined : () => '',
    translate,
  };
};

/** The template's own keys, such as its tags, go into the new note too. */
function translate(template: string): string {
  const { yaml = '', end = 0 } = findFrontMatter(template) ?? {};
  const own = OWN_KEYS.flatMap((name) => findKey(yaml, name) ?? []);
  const others = applySplices(yaml, inOrder(own.map((key) => ({ ...key, text: '' }))));
  const body = template
    .slice(end)
    .replace(/(?:\{\{|<%=)\s*CURRENT_(\w+)\s*(?:\}\}|%>)/g, (whole, name: string) =>
      VARIABLES[name] ? `{{date:${VARIABLES[name]}}}` : whole,
    );
  return `---\n${FRONT_MATTER}${others}---\n`.replace(/\r?\n/g, findLineBreak(template)) + body;
}
