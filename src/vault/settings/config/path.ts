// The extension host imports this file, since it must not load the schema in config.ts.
export const CONFIG_PATH = '.freshlist/config.json';
