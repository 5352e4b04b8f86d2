// Each vault has a scope of its own in the claim store, within which its tasks go by their local ids.
import { basename } from 'node:path';
import { parseId, qualifyId } from '../core/address';
import { ignoreCodes } from '../disk/errors';
import { realPath } from '../disk/real-path';
import type { Source } from '../sources/contract/source';
import { checkVault, readConfig, type Vault } from '../vault';

/** Tasks from outside a vault have this scope, since they are the same whichever vault is open. */
export const EVERYWHERE = 'everywhere';

/** On one machine a vault is its folder. In a store that machines share, it can only be its name. */
export function nameScope({ root, label }: Vault, isShared: boolean): string {
  try {
    const folder = ignoreCodes(['ENOENT'], () => realPath(root)) ?? root;
    if (!isShared) return `vault ${folder}`;
    if (label !== undefined) checkVault(root);
    return `vault ${(readConfig(root).name || basename(folder)).normalize()}`;
  } catch (error) {
    if (label === undefined) throw error;
    // A vault that cannot be read hands out nothing, and must not hide the claims in the others.
    return `vault ${isShared ? label : root}`;
  }
}

/** A vault beside others holds only the ids that have its tag. */
export const couldHold = ({ label }: Pick<Source, 'label'>, id: string): boolean =>
  label === undefined || qualifyId(parseId(id).local, label) === id;

/** Takes the tag off an id that was printed beside other vaults, if its vault is now open alone. */
export const normalizeId = (vaults: Vault[], typed: string): string =>
  vaults.find(({ label }) => label === undefined)?.toLocalId(typed) ?? typed;
