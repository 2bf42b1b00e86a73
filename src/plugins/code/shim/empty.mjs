// See load() in main.cjs.
export {};
