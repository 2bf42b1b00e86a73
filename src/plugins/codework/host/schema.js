// A tool's parameters as the JSON Schema that Claude Code accepts: one object, with no union or
// reference at its top. The arguments are still decoded against the real schema.
import { Function, Schema, SchemaAST } from "effect";

const { annotate, applyToLastLink, resolveDescription } = /** @type {any} */ (SchemaAST);

/**
 * effect leaves out the description of a value that JSON holds in another form, as it does any
 * Schema.Number or Schema.Date. This copies each description to that form, once for each part, so
 * that shared and recursive parts stay so.
 * @type {(ast: any) => any}
 */
const keepDescriptions = Function.memoize((ast) => {
  const description = resolveDescription(ast);
  if (!ast.encoding) return ast.recur?.(keepDescriptions) ?? ast;
  return applyToLastLink((/** @type {SchemaAST.AST} */ form) => keepDescriptions(description ? annotate(form, { description }) : form))(ast);
});

/** @param {Schema.Top} parameters @returns {{type: "object"}} */
export function toInputSchema(parameters) {
  const given = parameters.ast.annotations?.givenJsonSchema;
  const { schema, definitions } = given ? { schema: given, definitions: {} } : Schema.toJsonSchemaDocument(Schema.make(keepDescriptions(Schema.toCodecJson(parameters).ast)));
  const $defs = { .../** @type {any} */ (schema).$defs, ...definitions };

  /** @param {any} node @returns {any} */
  const inline = ({ $ref, ...rest }) => ($ref ? inline({ ...$defs[decodeURIComponent($ref.split("/").at(-1))], ...rest }) : rest);
  const { anyOf, oneOf, allOf, ...root } = inline(schema);
  const members = [...(anyOf ?? oneOf ?? []), ...(allOf ?? [])].map(inline).filter(({ properties }) => properties);
  const properties = { ...root.properties };
  for (const member of members) {
    for (const [key, value] of Object.entries(member.properties)) properties[key] = Object.hasOwn(properties, key) ? { anyOf: [properties[key], value] } : value;
  }
  delete root.not;
  return { ...root, type: "object", properties, ...(Object.keys($defs).length > 0 && { $defs }) };
}
