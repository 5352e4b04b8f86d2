// This file puts the hooks and the server into a client's JSON, and takes them out.
import { isDeepStrictEqual } from 'node:util';
import type { ParseOptions } from 'jsonc-parser';
import * as z from 'zod';
import type { JsonPath } from '../../disk/json';
import type { ClientName } from '../clients';
import { toFields } from '../clients/event';
import { isOwnHook, isOwnServer, mergeServer, SERVER_NAME } from './command';
import type { SettingsFormat } from './format';
import { findBlanks, isSpent, parseJson, removeValue, setValue, type Blanks } from './json-edits';
import type { ClientFile } from './client-files';

const Fields = z.record(z.string(), z.unknown());
const Group = z.looseObject({ matcher: z.unknown().optional(), hooks: z.array(Fields).optional() });
const Groups = z.array(Group);
const ClientSettings = z.looseObject({ hooks: Fields.optional(), mcpServers: Fields.optional() });
type ClientSettings = z.infer<typeof ClientSettings>;

/** A file is taken as strictly as its client takes it, since hooks in one that the client rejects would never run. */
const DIALECTS: Record<ClientName, ParseOptions> = {
  claude: { disallowComments: true },
  codex: { disallowComments: true },
  gemini: {},
  copilot: { allowTrailingComma: true },
};

const EMPTY_TEXT = '{}\n';
const SERVER_PATH = ['mcpServers', SERVER_NAME];
const UNDOCUMENTED = 'they are not in the form that the client documents';

function parseSettings(text: string, { client }: ClientFile): ClientSettings {
  const { data } = ClientSettings.safeParse(text.trim() ? parseJson(text, DIALECTS[client]) : {});
  if (!data) throw new Error(UNDOCUMENTED);
  return data;
}

interface OwnHook {
  event: string;
  matcher: unknown;
  command: unknown;
  /** This path leads to the hook, or to its group if it is alone there. */
  path: JsonPath;
}

const listOwnHooks = ({ hooks: events = {} }: ClientSettings): OwnHook[] =>
  Object.entries(events).flatMap(([event, groups]) =>
    (Groups.safeParse(groups).data ?? []).flatMap(({ matcher, hooks = [] }, group) =>
      hooks.flatMap((hook, index) => {
        if (!isOwnHook(hook)) return [];
        const path = ['hooks', event, group, ...(hooks.length > 1 ? ['hooks', index] : [])];
        return { event, matcher, command: hook.command, path };
      }),
    ),
  );

/** Removes hooks one at a time, since each removal moves those after it. */
function removeHooks(
  text: string,
  clientFile: ClientFile,
  blanks: Blanks,
  select: (hooks: OwnHook[]) => OwnHook | undefined,
): string {
  const hook = select(listOwnHooks(parseSettings(text, clientFile)));
  return hook
    ? removeHooks(removeValue(text, hook.path, blanks), clientFile, blanks, select)
    : text;
}

export const JSON_FORMAT: SettingsFormat = {
  emptyText: EMPTY_TEXT,

  read(text, clientFile) {
    const settings = parseSettings(text, clientFile);
    return {
      hooks: listOwnHooks(settings),
      server: settings.mcpServers?.[SERVER_NAME],
      areHooksOff:
        settings.disableAllHooks === true || toFields(settings.hooksConfig).enabled === false,
    };
  },

  add(given, clientFile, { groups, server }) {
    const settings = parseSettings(given, clientFile);
    let text = given.trim() ? given : EMPTY_TEXT;
    const blanks: Blanks = {};
    const set = (path: JsonPath, value: unknown): void => {
      if (given.trim()) Object.assign(blanks, findBlanks(given, path));
      text = setValue(text, path, value);
    };
    if (groups) {
      const isWanted = ({ event, matcher, command }: OwnHook): boolean =>
        groups[event]?.matcher === matcher && groups[event]?.hooks[0].command === command;
      const kept = listOwnHooks(settings).filter(isWanted);
      for (const [event, group] of Object.entries(groups)) {
        const { data: present } = Groups.optional().default([]).safeParse(settings.hooks?.[event]);
        if (!present) throw new Error(UNDOCUMENTED);
        if (!kept.some((hook) => hook.event === event))
          set(['hooks', event, present.length], group);
      }
      // Each event keeps its first wanted hook. Any other hook of Freshlist's is out of date, or a double.
      text = removeHooks(text, clientFile, blanks, (hooks) =>
        hooks.find(
          (hook) => hook !== hooks.find((each) => each.event === hook.event && isWanted(each)),
        ),
      );
    }
    const present = settings.mcpServers?.[SERVER_NAME];
    if (server && present === undefined) set(SERVER_PATH, server);
    else if (server && isOwnServer(present))
      for (const [key, value] of Object.entries(mergeServer(present, server)))
        if (!isDeepStrictEqual(present[key], value)) set([...SERVER_PATH, key], value);
    return { text, blanks };
  },

  remove(given, clientFile, blanks) {
    let text = removeHooks(given, clientFile, blanks, (hooks) => hooks[0]);
    if (isOwnServer(parseSettings(text, clientFile).mcpServers?.[SERVER_NAME]))
      text = removeValue(text, SERVER_PATH, blanks);
    return text !== given && isSpent(text, blanks) ? '' : text;
  },
};
