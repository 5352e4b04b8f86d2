import { nameVaults } from '../../app/vaults';
import { ChangeLog } from '../../changes/log';
import { getOrMake, groupBy } from '../../core/collections';
import { ignoreFailure } from '../../core/failures';
import { Writer } from '../../disk/writer';
import { Vault } from '../../vault';
import { findSetUp } from '../set-up/choose';
import { resolveFolder } from '../../disk/real-path';
import type { NoteLocation } from './locations';
import type { ScreenedCall } from './screen';

/** These are the vaults of one call. The guard goes by a note's path, so they may be of several set-ups. */
export class OpenVaults {
  /** The conversation's briefing is of these vaults. They are opened with their labels, so that tasks get the ids that it showed. */
  readonly briefed: Vault[];
  private readonly opened = new Map<string, Vault>();
  private readonly stateFolder: string;

  constructor({ stateFolder, vaults, event, client }: ScreenedCall) {
    this.stateFolder = stateFolder;
    const folder = event.cwd ?? process.cwd();
    const roots = vaults.length > 0 ? vaults : findSetUp(stateFolder, folder, client.name)?.vaults;
    const named = ignoreFailure(() => nameVaults(roots ?? [])) ?? [];
    this.briefed = named.map(({ root, label }) => this.find(root, label));
  }

  find(root: string, label?: string): Vault {
    const open = (): Vault => new Vault(root, new Writer(this.stateFolder, root), Date.now, label);
    return getOrMake(this.opened, resolveFolder(root), open);
  }

  findLog(root: string): ChangeLog {
    const vault = this.find(root);
    return new ChangeLog(vault.writer, vault);
  }

  /** Keeps the notes that Freshlist reads. A vault that cannot be opened may exclude anything, so it has none. */
  async keepNotes<T extends NoteLocation>(locations: T[]): Promise<T[]> {
    const kept = [...groupBy(locations, ({ root }) => root)].map(async ([root, inVault]) => {
      const isRead = await this.find(root)
        .makeNoteTest()
        .catch(() => undefined);
      return inVault.filter(({ path }) => isRead?.(path));
    });
    return (await Promise.all(kept)).flat();
  }
}
