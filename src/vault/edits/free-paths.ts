import { folded, placeholderOf } from '../../disk/paths';
import type { EditScope } from './current-notes';

/** The first choice of a path, and then those that stand in for it, such as `Plan (2).md`. */
export const numberPath = (stem: string, number: number, extension: string): string =>
  `${stem}${number === 1 ? '' : ` (${number})`}${extension}`;

/** Hands out the paths to which one change moves its notes, so that none replaces a file or another of them. */
export class FreePaths {
  private readonly given = new Set<string>();

  constructor(private readonly scope: EditScope) {}

  /** False if the path is taken, even by a name that differs in case or a note that is only in the cloud. */
  async reserve(path: string): Promise<boolean> {
    const { scan, read } = this.scope;
    const isTaken =
      this.given.has(folded(path)) || scan.files.has(path) || scan.files.has(placeholderOf(path));
    if (isTaken || (await read(path)) !== undefined) return false;
    this.given.add(folded(path));
    return true;
  }
}
