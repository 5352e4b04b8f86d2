import type { Day } from '../../core/day';
import { type ProjectNote, describeSwelling, withoutWaiting } from '../../core/drift';
import { refuseWrite } from '../../core/failures';
import { chooseProject } from '../../core/project-names';
import { saysTheSame, type Wording } from '../../core/wording';
import { Refusal } from '../../core/refusal';
import { oneLine } from '../../core/text';
import { joinPath } from '../../disk/paths';
import type { ReadText } from '../../disk/writer';
import { asPlainBullet } from '../../markdown/edit/additions';
import { withTitle } from '../../markdown/fields/rewording';
import { escapeComments } from '../../markdown/text/escape';
import { insertLines } from '../../markdown/edit/insert-lines';
import { insertionUnder } from '../../markdown/edit/insertion';
import { insertionForNewSection } from '../../markdown/edit/insertion-points';
import { quoteNextAction } from '../../markdown/text/next-action-quotes';
import { readPageProperties, setPageProperties } from '../../markdown/text/page-properties';
import { parseProject } from '../../markdown/notes/project-note';
import { setFrontMatter } from '../../markdown/text/set-front-matter';
import { applySplices, composeSplices, type Splice } from '../../markdown/text/splice';
import type { Syntax } from '../../markdown/fields/syntax';
import { createPlan, type Plan } from '../../sources/contract/plan';
import { findProjectPath, loadProjects } from '../notes/projects';
import type { VaultScan } from '../notes/scan';
import { checkIsDownloaded } from './destination';

/** A field that is null is removed. */
export interface ProjectChange {
  nextAction?: string | null;
  status?: string;
  due?: Day | null;
  updated: Day;
}

const LOG_HEADING = /(?<!\p{L})(?:log|history|journal)(?!\p{L})/iu;

/** Plans a change to a project's front matter, and keeps every other byte. */
export async function planProject(
  scan: VaultScan,
  name: string,
  change: ProjectChange,
  read: ReadText,
): Promise<Plan> {
  const project = await findProjectNote(scan, name);
  const { path } = project;
  const original = await read(path);

  const notices = original === undefined ? [`Created ${path}.`] : [];
  const { nextAction, status, due, updated } = change;
  const fields = { 'next-action': nextAction, status, due, updated };
  const set = setFields(original ?? '', fields, scan.syntax);
  const { old } = set;
  let { splices, text } = set;

  const isReplaced = nextAction !== undefined && nextAction !== old.nextAction;
  if (isReplaced && old.nextAction && describeSwelling(old)) {
    const [first = '', ...others] = old.nextAction
      .split(/\s*\n\s*/)
      .map((line) => escapeComments(oneLine(line)));
    const lines = [
      `- ${updated} Earlier next action: ${first}`,
      ...others.map((line) => `  - ${asPlainBullet(line, scan.syntax)}`),
    ];
    const insertion =
      insertionUnder(text, (heading) => LOG_HEADING.test(heading)) ??
      insertionForNewSection(text, 'Log');
    const logging = [insertLines(text, insertion, lines).splice];
    splices = composeSplices(splices, text, logging);
    text = applySplices(text, logging);
    notices.push("The earlier next action had grown long, so it was moved to the note's log.");
  }
  return createPlan({
    message: splices.length > 0 ? `Updated ${path}` : `${path} was already so`,
    path,
    notices,
    projects: [{ name: project.name, before: old, after: parseProject(text, scan.syntax) }],
    files: [{ path, text: original ?? '', isNew: original === undefined, splices }],
  });
}

/**
 * Plans new words for a next action that still has the old ones. The action keeps its dates and
 * whom it waits on. `updated` stays too, since nobody has looked at the rest of the project.
 */
export function planRewording(
  { name, path, text }: { name: string; path: string; text: string },
  from: Wording,
  title: string,
  syntax: Syntax,
): Plan | undefined {
  const { nextAction, unquoted, nextActionWording } = parseProject(text, syntax);
  const action = unquoted ?? nextAction;
  if (!action || !nextActionWording || !saysTheSame(nextActionWording, from)) return undefined;
  const words = withoutWaiting(action);
  const waiting = withoutWaiting(title) === title ? action.slice(words.length) : '';
  try {
    const set = setFields(text, { 'next-action': withTitle(words, title) + waiting }, syntax);
    return createPlan({
      message: `Updated ${path}`,
      notices: [`The next action of ${name} was reworded too.`],
      projects: [{ name, before: set.old, after: parseProject(set.text, syntax) }],
      files: [{ path, text, splices: set.splices }],
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.code,
      `That task is the next action in ${path}, which must be reworded with it. ${error.message}`,
    );
  }
}

/** Null removes a field, and undefined leaves it. `old` is the note as it was meant before. */
function setFields(
  original: string,
  fields: Record<string, string | null | undefined>,
  syntax: Syntax,
): { old: ProjectNote; splices: Splice[]; text: string } {
  // What YAML cut off is part of the old action, and would otherwise trail after the new one.
  const quoting = fields['next-action'] !== undefined && quoteNextAction(original);
  const quotes = quoting ? [quoting] : [];
  const quoted = applySplices(original, quotes);
  const changes = Object.entries(fields).filter(([, value]) => value !== undefined);
  const hasProperties = syntax.isLogseq && readPageProperties(quoted).length > 0;
  const setting = (hasProperties ? setPageProperties : setFrontMatter)(
    quoted,
    Object.fromEntries(changes.map(([key, value]) => [key, value ?? undefined])),
  );
  return {
    old: parseProject(quoted, syntax),
    splices: composeSplices(quotes, quoted, setting),
    text: applySplices(quoted, setting),
  };
}

/** Plans quotes around the next action as the note has it now. The action's words stay, and so does `updated`. */
export async function planQuotes(scan: VaultScan, name: string, read: ReadText): Promise<Plan> {
  const { path } = await findProjectNote(scan, name);
  const text = (await read(path)) ?? '';
  const quoting = quoteNextAction(text);
  if (!quoting) throw refuseWrite('unsupported', `${path} has no next action that needs quotes.`);
  return createPlan({
    message: `Quoted the next action in ${path}`,
    path,
    files: [{ path, text, splices: [quoting] }],
  });
}

async function findProjectNote(
  scan: VaultScan,
  name: string,
): Promise<{ name: string; path: string }> {
  const project = chooseProject(await loadProjects(scan), name);
  // A new note beside an excluded one would take its place as the project's own.
  const namesake = scan.files.spell(joinPath(project.home, `${project.name}.md`));
  const isHeldBack = !project.path && scan.files.has(namesake) && scan.files.isExcluded(namesake);
  const path = isHeldBack ? namesake : findProjectPath(project);
  checkIsDownloaded(path, scan);
  return { name: project.name, path };
}
