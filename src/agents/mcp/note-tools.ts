// These tools let an agent read and edit a note without a file tool of its own.
import * as z from 'zod';
import { EDIT_NOTE } from '../../changes/edit-note';
import { perform } from '../../changes/perform';
import { findNoteVault } from '../../day/notes';
import { AUTHOR, hasVault, tool, type Tool } from './tool';

export const NOTE_TOOLS: Tool[] = [
  tool({
    name: 'read_note',
    description: "A note's text as it is now, up to 128 KiB. You are told when it changes.",
    effect: 'reads',
    isAvailable: hasVault,
    takesVault: true,
    input: {
      path: z.string().describe('A path, name, [[link]], project, "today" or YYYY-MM-DD.'),
      heading: z.string().optional().describe('Only this section.'),
      offset: z.int().min(0).optional().describe('In bytes: the last "nextOffset".'),
    },
    async run(app, { path: name, heading, offset, vault }) {
      const chosen = await findNoteVault(app, name, vault);
      const { label } = chosen;
      const wanted = { name, heading: heading || undefined, offset };
      const { project, wholeText, ...note } = await chosen.lookUpNote(wanted, app.clock().day);
      return {
        value: { vault: label, ...note },
        notes: [{ vault: label, path: note.path, body: note, wholeText }],
        projects: project && [{ ...project, vault: label }],
      };
    },
  }),
  tool({
    name: 'edit_note',
    description:
      'Replaces a passage, or appends Markdown as it is, up to 128 KiB. Use it rather than write the file: it keeps what others wrote, and can be undone.',
    effect: 'changes',
    isAvailable: hasVault,
    takesVault: true,
    input: {
      path: z.string().describe('As for read_note.'),
      old_text: z.string().optional().describe('Must match once.'),
      new_text: z.string().optional().describe('Replaces old_text.'),
      append: z.string().optional().describe("Creates a missing .md path or day's note."),
      heading: z.string().optional().describe('Append under it. Made if missing.'),
      ...AUTHOR,
    },
    run: async (app, { vault, owner, old_text: oldText, new_text: newText, ...rest }) => ({
      value: await perform(app, {
        action: EDIT_NOTE.name,
        vault,
        owner,
        values: { ...rest, oldText, newText },
      }),
    }),
  }),
];
