import type { Day } from '../../../core/day';
import { swellingOf } from '../../../core/drift';
import { projectMeant } from '../../../core/project-names';
import { Refusal } from '../../../core/refusal';
import { oneLine } from '../../../core/text';
import { joinPath, placeholderOf } from '../../../disk/paths';
import type { ReadText } from '../../../disk/writer';
import { asPlainBullet } from '../../../markdown/additions';
import { escapeComments } from '../../../markdown/escape';
import { insertLines } from '../../../markdown/insert-lines';
import { insertionForNewSection, insertionUnder } from '../../../markdown/insertion';
import { quoteNextAction } from '../../../markdown/next-action-quotes';
import { pagePropertiesOf, setPageProperties } from '../../../markdown/page-properties';
import { parseProject } from '../../../markdown/project-note';
import { setFrontMatter } from '../../../markdown/set-front-matter';
import { applySplices, composeSplices, type Splice } from '../../../markdown/splice';
import { planOf, type Plan } from '../../plan';
import { NOT_DOWNLOADED } from '../scanning/listing';
import { loadProjects } from '../scanning/projects';
import type { VaultScan } from '../scanning/scan';
import { noteOfProject } from './destination';

/** The fields to set. Null removes one. */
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
  let text = original ?? '';
  let splices: Splice[] = [];
  const apply = (more: Splice[]): void => {
    splices = composeSplices(splices, text, more);
    text = applySplices(text, more);
  };

  const notices = original === undefined ? [`Created ${path}.`] : [];
  const { nextAction, status, due, updated } = change;
  // What YAML cut off is part of the old action, and would otherwise trail after the new one.
  const quoting = nextAction !== undefined && quoteNextAction(text);
  if (quoting) apply([quoting]);
  const old = parseProject(text, scan.syntax);
  const fields = Object.entries({ 'next-action': nextAction, status, due, updated }).filter(
    ([, value]) => value !== undefined,
  );
  const hasProperties = scan.syntax.isLogseq && pagePropertiesOf(text).length > 0;
  apply(
    (hasProperties ? setPageProperties : setFrontMatter)(
      text,
      Object.fromEntries(fields.map(([key, value]) => [key, value ?? undefined])),
    ),
  );

  if (
    nextAction !== undefined &&
    old.nextAction &&
    old.nextAction !== nextAction &&
    swellingOf(old)
  ) {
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
    apply([insertLines(text, insertion, lines).splice]);
    notices.push("The earlier next action had grown long, so it was moved to the note's log.");
  }
  return planOf({
    message: splices.length > 0 ? `Updated ${path}` : `${path} was already so`,
    path,
    notices,
    project: { name: project.name, before: old, after: parseProject(text, scan.syntax) },
    files: [{ path, text: original ?? '', isNew: original === undefined, splices }],
  });
}

/** Plans quotes around the next action as the note has it now. Its words stay, and so does `updated`. */
export async function planQuotes(scan: VaultScan, name: string, read: ReadText): Promise<Plan> {
  const { path } = await findProjectNote(scan, name);
  const text = (await read(path)) ?? '';
  const quoting = quoteNextAction(text);
  if (!quoting)
    throw new Refusal(`${path} has no next action that needs quotes. Nothing was written.`);
  return planOf({
    message: `Quoted the next action in ${path}`,
    path,
    files: [{ path, text, splices: [quoting] }],
  });
}

async function findProjectNote(
  scan: VaultScan,
  name: string,
): Promise<{ name: string; path: string }> {
  const project = projectMeant(await loadProjects(scan), name);
  // A new note beside an excluded one would take its place as the project's own.
  const namesake = scan.files.spell(joinPath(project.home, `${project.name}.md`));
  const isHeldBack = !project.path && scan.files.has(namesake) && scan.files.isExcluded(namesake);
  const path = isHeldBack ? namesake : noteOfProject(project);
  if (scan.files.has(placeholderOf(path)))
    throw new Refusal(`${path}: ${NOT_DOWNLOADED} Nothing was written.`);
  return { name: project.name, path };
}
