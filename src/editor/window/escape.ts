// VS Code gives meaning to some characters in places that look like plain text.

import { isolate, isolateQuoted } from '../../core/direction';

/** Makes text safe in a notification or a view's message, where `[text](command:…)` would be a link. */
export const withoutLinks = (text: string): string =>
  isolateQuoted(text).replaceAll('](', ']\u200b(');

/** Makes text safe in a quick pick or the status bar, where `$(name)` would be an icon. */
export const withoutIcons = (text: string): string => text.replaceAll('$(', '$\u200b(');

/** Makes the user's text safe in a quick pick, where it keeps its own direction and shows no icon. */
export const asLabel = (text: string): string => withoutIcons(isolate(text));
