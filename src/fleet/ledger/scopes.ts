// Each vault has a scope of its own in the claim store, within which its tasks go by their local ids.
// The copies of a vault, in worktrees or on other machines, have one scope between them.
import { existsSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { parseId, qualifyId } from '../../core/address';
import { ignoreFailure } from '../../core/failures';
import { digest } from '../../disk/digest';
import { ignoreCodes } from '../../disk/errors';
import { realPath } from '../../disk/real-path';
import { findWorktree, mapToMainWorktree } from '../../disk/worktrees';
import type { Source } from '../../sources/contract/source';
import { checkVault, CONFIG_PATH, readConfig, type Vault } from '../../vault';

/** Tasks from outside a vault have this scope, since they are the same whichever vault is open. */
export const EVERYWHERE = 'everywhere';

/** A seat says which scope and which checkout an open vault has in the claim store. */
export interface Seat {
  scope: string;
  /** The vault goes by this label beside others. */
  vault?: string | undefined;
  /** The vault is in this folder, whose links are resolved. */
  folder?: string;
  /** The checkout tells this folder from the others that share its scope. It is absent if there can be no others. */
  checkout?: string;
  /** Release 0.2.0 gave a linked worktree this scope of its own, which may still hold records. */
  formerScope?: string;
}

/** Lists the scopes that hold a seat's records. The present one comes last, so that its records win. */
export const listScopes = ({ scope, formerScope }: Seat): string[] =>
  formerScope === undefined ? [scope] : [formerScope, scope];

/** On one machine a vault is its folder in the main worktree. In a store that machines share, it can only be its name. */
export function findSeat({ root, label }: Vault, isShared: boolean): Seat {
  try {
    const folder = ignoreCodes(['ENOENT'], () => realPath(root)) ?? root;
    const worktree = findWorktree(folder);
    const main = mapToMainWorktree(folder, worktree);
    if (isShared && label !== undefined) checkVault(root);
    const [shared, own] = isShared ? nameCopies(main, folder) : [main, folder];
    const identity = [worktree?.stamp ?? folder];
    // Machines often keep their copies at the same path, and some have the same name as well.
    if (isShared) identity.push(hostname(), String(ignoreFailure(() => statSync(folder).ino)));
    return {
      scope: `vault ${shared}`,
      vault: label,
      folder,
      ...((isShared || worktree) && { checkout: digest(identity.join('\n'), 12) }),
      ...(own !== shared && { formerScope: `vault ${own}` }),
    };
  } catch (error) {
    if (label === undefined) throw error;
    // A vault that cannot be read hands out nothing, and must not hide the claims in the others.
    return { scope: `vault ${isShared ? label : root}`, vault: label };
  }
}

/** Gives the name that all worktrees share, and the one that this folder would have alone. */
function nameCopies(main: string, folder: string): [string, string] {
  const { name } = readConfig(folder);
  const ownName = main === folder || existsSync(join(folder, CONFIG_PATH)) ? name : undefined;
  const alone = (ownName || basename(folder)).normalize();
  if (main === folder) return [alone, alone];
  // The main worktree's name comes first, since a branch may be older than that name.
  const mainName = ignoreFailure(() => readConfig(main).name);
  return [(mainName || name || nameMainFolder(main)).normalize(), alone];
}

/** A bare repository at `app.git` or `app/.bare` has the name that a plain clone would have. */
const nameMainFolder = (main: string): string =>
  basename(main) === '.bare' ? basename(dirname(main)) : basename(main, '.git');

/** A vault beside others holds only the ids that have its tag. */
export const couldHold = ({ label }: Pick<Source, 'label'>, id: string): boolean =>
  label === undefined || qualifyId(parseId(id).local, label) === id;

/** Takes the tag off an id that was printed beside other vaults, if its vault is now open alone. */
export const normalizeId = (vaults: Vault[], typed: string): string =>
  vaults.find(({ label }) => label === undefined)?.toLocalId(typed) ?? typed;
