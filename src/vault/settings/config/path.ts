// This path has a file of its own, so that the extension host can import it without zod.
export const CONFIG_PATH = '.freshlist/config.json';
