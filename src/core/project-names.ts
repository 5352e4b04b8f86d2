import { groupBy } from './collections';
import { Refusal } from './refusal';
import { listInWords, nameSome, shorten } from './words';

const MOST_NAMED = 12;

/** Finds a project by its whole name, in any case, and also as a `[[link]]`. */
export function findProjectNamed<T extends { name: string }>(
  projects: T[],
  given: string,
): T | undefined {
  const name = given.trim().replace(/^\[\[(.*)\]\]$/, '$1');
  const fold = (text: string): string => text.normalize().toLowerCase();
  return (
    projects.find((each) => each.name === name) ??
    projects.find((each) => fold(each.name) === fold(name))
  );
}

/** Finds the one project of this name, or refuses. A part of a name is not enough, since a write must not guess. */
export function chooseProject<T extends { name: string; vault?: string | undefined }>(
  projects: T[],
  given: string,
): T {
  const byVault = [...groupBy(projects, ({ vault }) => vault).values()];
  const found = byVault.flatMap((own) => findProjectNamed(own, given) ?? []);
  const [project, twin] = found;
  const name = shorten(given, 80);
  if (twin) {
    const vaults = found.map(({ vault = '' }) => `"${vault}"`);
    throw new Refusal(
      'ambiguous',
      `The vaults ${listInWords(vaults, 'and')} each have a project "${name}". Name one with --in, or as "vault".`,
    );
  }
  if (project) return project;
  throw new Refusal(
    'not-found',
    byVault.length > 1
      ? `No vault has a project "${name}". Their projects are ${listNames(projects)}.`
      : `The vault has no project "${name}". ${projectsInWords(projects)}`,
  );
}

export const projectsInWords = (projects: { name: string }[]): string =>
  projects.length > 0 ? `Its projects are ${listNames(projects)}.` : 'It has no projects.';

const listNames = (projects: { name: string }[]): string =>
  nameSome([...new Set(projects.map(({ name }) => name))], MOST_NAMED);
