import { dailyNotes } from './daily-notes';
import { dendron } from './dendron';
import type { Detector } from './detector';
import { foam } from './foam';
import { journals } from './journals';
import { logseq } from './logseq';
import { para } from './para';
import { periodicNotes } from './periodic-notes';

interface LayoutRow {
  /** What the tool leaves at the top of a vault, by which a folder is known to be one. */
  mark: string;
  detect: Detector;
}

/** The notes tools. The first whose detector answers says where the daily notes are. */
export const LAYOUTS: readonly LayoutRow[] = [
  { mark: '_system/PARA-conventions.md', detect: para },
  { mark: '.obsidian', detect: journals },
  { mark: '.obsidian', detect: periodicNotes },
  { mark: '.obsidian', detect: dailyNotes },
  { mark: 'logseq/config.edn', detect: logseq },
  { mark: '.foam', detect: foam },
  { mark: 'dendron.yml', detect: dendron },
];
