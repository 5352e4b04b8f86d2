// The extension host imports this file to find the vault, so it must import nothing itself.

/**
 * Each notes tool leaves a mark at the top of a vault. A new tool goes here, and the compiler then
 * asks for its detector in `DETECTORS`.
 */
export const LAYOUT_MARKS = {
  para: '_system/PARA-conventions.md',
  journals: '.obsidian',
  periodicNotes: '.obsidian',
  dailyNotes: '.obsidian',
  logseq: 'logseq/config.edn',
  foam: '.foam',
  dendron: 'dendron.yml',
};
