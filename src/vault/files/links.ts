import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { once } from '../../core/once';
import { isHidden, pathWithin } from '../../disk/paths';
import { realPath } from '../../disk/real-path';

export interface LinkTarget {
  real: string;
  isFolder: boolean;
  /**
   * The listing reaches such a target anyway. A folder that holds the vault counts too, since
   * entering that folder would never end.
   */
  isInVault: boolean;
}

/** Follows a listing's symbolic links, so that each folder and note is reached once however they overlap. */
export class LinkFollower {
  private readonly reached = new Set<string>();
  private readonly root: () => string;

  constructor(root: string) {
    this.root = once(() => realPath(root));
  }

  /** Finds a link's target, and throws if the link is broken. */
  follow(link: string): LinkTarget {
    const real = realPath(link);
    const inside = pathWithin(this.root(), real);
    const isInVault =
      inside === undefined ? pathWithin(real, this.root()) !== undefined : !isHidden(inside);
    return { real, isFolder: statSync(real).isDirectory(), isInVault };
  }

  /** Returns false if the folder has been entered by another path. */
  enter(real: string): boolean {
    return !this.reached.has(real) && this.reached.add(real).has(real);
  }

  /** Says whether a link is the only way to a note, which is known only once every folder has been entered. */
  isOnlyWayTo(real: string): boolean {
    return !this.reached.has(dirname(real)) && this.enter(real);
  }
}
