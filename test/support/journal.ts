import { Journal } from '../../src/disk/journal';
import { Turn } from '../../src/disk/turn';

/** Leaves the journal of a killed writer. Each note has its text before the change, and after it, or undefined for no file. */
export function leaveJournal(vault, notes, records = {}) {
  const { folder } = vault.app.logs[0].writer;
  const steps = Object.entries(notes).map(([name, [before, after]]) => ({
    file: vault.file(name),
    name,
    before: before && Buffer.from(before),
    after: after && Buffer.from(after),
  }));
  new Journal(folder, new Turn(folder)).open({ steps, records });
}
