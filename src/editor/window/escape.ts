// VS Code gives meaning to some characters in places that look like plain text.

import { isolate, isolateQuoted } from '../../core/direction';

/** For notifications and a view's message, where `[text](command:…)` would be a live link. Quoted titles are isolated too. */
export const withoutLinks = (text: string): string =>
  isolateQuoted(text).replaceAll('](', ']\u200b(');

/** For quick picks and the status bar, where `$(name)` would be an icon. */
export const withoutIcons = (text: string): string => text.replaceAll('$(', '$\u200b(');

/** Makes the user's text safe in a quick pick, where it keeps its own direction and shows no icon. */
export const asLabel = (text: string): string => withoutIcons(isolate(text));
