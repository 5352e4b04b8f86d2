import { posix } from 'node:path';
import { getOrMake, groupBy } from '../../core/collections';
import { once } from '../../core/once';
import { folded, findParentFolder, foldersAbove, isHidden, joinPath } from '../../disk/paths';
import type { FileMove } from '../../disk/writer';
import type { Files } from '../files/files';
import type { VaultScan } from './scan';

const listSpellings = (path: string): string[] => [
  ...(posix.extname(path) ? [path] : []),
  `${path}.md`,
];
const endingKey = (folder: string, ending: string): string => `${folder}\0${folded(ending)}`;

/**
 * FileNames finds a vault's files as links do: without regard to case, and with `.md` understood.
 * No file is opened.
 */
export class FileNames {
  private readonly folders = new Map<string, Map<string, string[]>>();
  private readonly byName: () => Map<string, string[]>;
  private readonly endings = new Map<string, Map<string, string>>();
  private readonly arrived: Map<string, string>;
  private readonly left: Set<string>;

  private constructor(
    private readonly files: Files,
    readonly paths: string[],
    moves: Partial<FileMove>[] = [],
  ) {
    this.left = new Set(moves.flatMap(({ from }) => from ?? []));
    this.arrived = new Map(moves.flatMap(({ to }) => (to ? [[folded(to), to]] : [])));
    this.byName = once(() => {
      const stayed = paths.filter((path) => !this.left.has(path));
      const present = [...new Set([...stayed, ...this.arrived.values()])];
      const shortestFirst = present.sort((a, b) => a.length - b.length);
      return groupBy(shortestFirst, (path) => folded(posix.basename(path)));
    });
  }

  /** A file in a hidden or excluded folder is found by its path alone. */
  static async list(scan: VaultScan): Promise<FileNames> {
    const { files } = scan;
    await scan.listAll();
    const paths = files.listed
      .filter((folder) => !isHidden(folder) && !(folder && scan.skip.folder(folder)))
      .flatMap((folder) =>
        files
          .entries(folder)
          .filter((entry) => !entry.isDirectory())
          .map(({ name }) => joinPath(folder, name)),
      );
    return new FileNames(files, paths);
  }

  /** Returns the names as they will be after these moves. A move from nowhere is a new file. */
  after(moves: Partial<FileMove>[]): FileNames {
    return new FileNames(this.files, this.paths, moves);
  }

  /** Finds the file or folder at a path from the vault's root, as the disk spells it. */
  at(path: string): string | undefined {
    // `Shed` means Shed.md rather than the folder beside it, but `plan.pdf` is not `plan.pdf.md`.
    const spellings = posix.extname(path) ? [path, `${path}.md`] : [`${path}.md`, path];
    for (const each of spellings) {
      const onDisk = this.onDisk(each);
      const found = onDisk && !this.left.has(onDisk) ? onDisk : this.arrived.get(folded(each));
      if (found) return found;
    }
    return undefined;
  }

  /**
   * Finds the file whose path ends like this, as Obsidian chooses: the shortest under the linking
   * note's folder, or else the shortest of all.
   */
  endingIn(path: string, note: string): string | undefined {
    return [findParentFolder(note), '']
      .flatMap((folder) =>
        listSpellings(path).map((each) =>
          getOrMake(this.endings, folded(posix.basename(each)), this.indexEndings).get(
            endingKey(folder, each),
          ),
        ),
      )
      .find(Boolean);
  }

  isUnique(name: string): boolean {
    const counts = listSpellings(name).map((each) => this.byName().get(folded(each))?.length ?? 0);
    return counts.reduce((sum, each) => sum + each) === 1;
  }

  /**
   * Gives the shortest file of this name for each folder and each ending, since a vault may have
   * thousands of `index.md`.
   */
  private readonly indexEndings = (name: string): Map<string, string> => {
    const index = new Map<string, string>();
    for (const file of (this.byName().get(name) ?? []).toReversed()) {
      const folders = [...foldersAbove(file), ''];
      const endings = folders.map((folder) => file.slice(folder ? folder.length + 1 : 0));
      for (const folder of folders)
        for (const ending of endings) index.set(endingKey(folder, ending), file);
    }
    return index;
  };

  private onDisk(path: string): string | undefined {
    let found = '';
    for (const name of path.split('/')) {
      const names = getOrMake(this.folders, found, () => groupBy(this.namesIn(found), folded));
      const alike = names.get(folded(name));
      if (!alike) return undefined;
      found = joinPath(found, alike.includes(name) ? name : (alike[0] ?? name));
    }
    return found;
  }

  private namesIn(folder: string): string[] {
    try {
      return this.files.entries(folder).map(({ name }) => name);
    } catch {
      // The path is a file, or a folder that cannot be listed, so no link into it can be followed.
      return [];
    }
  }
}
