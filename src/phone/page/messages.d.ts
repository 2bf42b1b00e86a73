// The engine makes messages.js: see ../messages.h.
declare const messages: {
  singular: Record<string, string>;
  plural: Record<string, { from: number; text: string }[]>;
};
export default messages;
