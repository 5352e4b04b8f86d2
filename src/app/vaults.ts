// Decides which of the given folders are opened as vaults, and under which names.
import { groupBy } from '../core/collections';
import { ignoreFailure } from '../core/failures';
import { Refusal } from '../core/refusal';
import { listInWords } from '../core/words';
import { folded, isHidden, pathWithin } from '../disk/paths';
import { resolveFolder } from '../disk/real-path';
import {
  checkVault,
  CONFIG_PATH,
  compileExclusions,
  nameMainVault,
  nameVault,
  readConfig,
} from '../vault';

export interface NamedFolder {
  root: string;
  /** The label is the vault's name, or undefined if the vault is the only one. */
  label: string | undefined;
}

/** Counts each folder once, and refuses vaults that could not be told apart or that share notes. */
export function nameVaults(given: string[]): NamedFolder[] {
  const roots = [...groupBy(given, resolveFolder).values()].flatMap(([first]) => first ?? []);
  if (roots.length < 2) return roots.map((root) => ({ root, label: undefined }));
  const readable = roots.filter(isReadable);
  for (const outer of readable) for (const inner of readable) refuseNested(outer, inner);
  // A worktree has its main folder's name, unless another vault here would have that too.
  const names = new Map(
    [...groupBy(roots, nameMainVault)].flatMap(([name, group]) =>
      group.map((root) => [root, group.length === 1 ? name : nameVault(root)]),
    ),
  );
  for (const namesakes of groupBy(roots, (root) => folded(names.get(root))).values()) {
    if (namesakes.length === 1) continue;
    const [first = '', ...others] = namesakes.filter((root) => readable.includes(root));
    if (others.length > 0)
      throw new Refusal(
        'misconfigured',
        `The vaults ${listInWords([first, ...others], 'and')} have the same name, "${names.get(first) ?? ''}". Give one of them another "name" in its ${CONFIG_PATH}.`,
      );
    // A vault that cannot be read may have a name of its own, and must not keep the others from opening.
    for (const root of namesakes) if (root !== first) names.set(root, root);
  }
  return roots.map((root) => ({ root, label: names.get(root) }));
}

/** Both vaults would list the inner one's tasks, and two agents could claim one of them. */
function refuseNested(outer: string, inner: string): void {
  const path = pathWithin(resolveFolder(outer), resolveFolder(inner)) ?? pathWithin(outer, inner);
  if (!path || isHidden(path)) return;
  if (compileExclusions(outer, readConfig(outer).exclude)(path)) return;
  throw new Refusal(
    'misconfigured',
    `The vault ${inner} is inside the vault ${outer}, so its tasks would be listed twice. Open only one of them, or add "${path}/**" to "exclude" in the outer one's ${CONFIG_PATH}.`,
  );
}

const isReadable = (root: string): boolean =>
  ignoreFailure(() => {
    checkVault(root);
    return readConfig(root);
  }) !== undefined;
