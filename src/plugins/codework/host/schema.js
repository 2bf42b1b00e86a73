// A tool's parameters as the JSON Schema that Claude Code accepts: one object, with no union or
// reference at its top. The arguments are still decoded against the real schema.
import { Schema } from "effect";

/** @param {Schema.Top} parameters @returns {{type: "object"}} */
export function toInputSchema(parameters) {
  const given = parameters.ast.annotations?.givenJsonSchema;
  const { schema, definitions } = given ? { schema: given, definitions: {} } : Schema.toJsonSchemaDocument(parameters);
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
