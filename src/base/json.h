/* The one entry point to json-glib's parser and generator, and short forms for its values. */
#pragma once

#include <json-glib/json-glib.h>

#define RT_JSON_MAX_DEPTH 200
#define RT_JSON_MAX_VALUES 1000000
#define RT_JSON_MAX_REQUEST_VALUES 20000

/* Parses strict JSON. `length` may be -1. An error gives the line and column.
 *
 * json-glib 1.6 crashes on deep nesting, cuts a string at \u0000 and rejects a lone surrogate.
 * Here, nesting past RT_JSON_MAX_DEPTH is an error, \u0000 becomes the visible U+2400, and a
 * lone surrogate becomes U+FFFD. A number past the range of a double becomes the largest one. A
 * leading byte-order mark is skipped. More than RT_JSON_MAX_VALUES values are an error. */
JsonNode *rt_json_parse (const char *text, gssize length, GError **error);
JsonObject *rt_json_parse_object (const char *text, gssize length, GError **error);

/* For a request, whose values the main loop has to go through and free: it may have fewer. */
JsonObject *rt_json_parse_request (const char *text, gssize length, GError **error);

/* For what ratchet itself wrote, which may wrap and gather what was just within those limits. */
JsonObject *rt_json_parse_own (const char *text, gssize length, GError **error);

/* For a program's output, where losing the message is worse than losing a part of it: invalid
 * UTF-8 is replaced, and a value nested too deeply becomes a string that holds its text. */
JsonObject *rt_json_parse_output (const char *text, gssize length, GError **error);

/* One line, with no newline at its end; or, when pretty, indented. */
char *rt_json_print (JsonNode *node, gboolean pretty);
char *rt_json_print_object (JsonObject *object, gboolean pretty);

/* Getters for data of unknown shape. A NULL container, a missing member and a value of another
 * type all give NULL, 0 or FALSE. The container owns the result. */
JsonNode *rt_json_member (JsonObject *object, const char *key);
const char *rt_json_string (JsonObject *object, const char *key);
gboolean rt_json_string_is (JsonObject *object, const char *key, const char *value);
gint64 rt_json_int (JsonObject *object, const char *key);
double rt_json_double (JsonObject *object, const char *key);
gboolean rt_json_bool (JsonObject *object, const char *key);
JsonObject *rt_json_object (JsonObject *object, const char *key);
JsonArray *rt_json_array (JsonObject *object, const char *key);
guint rt_json_length (JsonArray *array);
const char *rt_json_string_at (JsonArray *array, guint index);
JsonObject *rt_json_object_at (JsonArray *array, guint index);
const char *rt_json_node_string (JsonNode *node);
JsonObject *rt_json_node_object (JsonNode *node);
JsonArray *rt_json_node_array (JsonNode *node);

/* An object's keys in their order, which it owns. Free only the list. */
GList *rt_json_list_keys (JsonObject *object);

/* The strings of an array, as a new vector. Never NULL. */
GStrv rt_json_dup_strv (JsonArray *array);

/* Builds an object from keys and nodes, which it takes. A NULL node leaves its key out. */
JsonObject *rt_json_build (const char *first_key, ...) G_GNUC_NULL_TERMINATED;

/* New nodes. NULL gives a null node. `take` adopts the caller's reference; `of` adds one. */
JsonNode *rt_json_null (void);
JsonNode *rt_json_of_string (const char *text);
JsonNode *rt_json_of_strv (const char *const *strings);
JsonNode *rt_json_of_int (gint64 number);
JsonNode *rt_json_of_double (double number);
JsonNode *rt_json_of_bool (gboolean flag);
JsonNode *rt_json_of_object (JsonObject *object);
JsonNode *rt_json_of_array (JsonArray *array);
JsonNode *rt_json_take_string (char *text);
JsonNode *rt_json_take_strv (GStrv strings);
JsonNode *rt_json_take_object (JsonObject *object);
JsonNode *rt_json_take_array (JsonArray *array);

/* A new object with the same members, or with those of `keys` that it has. Nested objects and
 * arrays are shared. `object` may be NULL. */
JsonObject *rt_json_copy (JsonObject *object);
JsonObject *rt_json_pick (JsonObject *object, const char *const *keys);

/* The same with nothing shared, for another thread: json-glib counts references without a lock. */
JsonObject *rt_json_copy_deep (JsonObject *object);

/* Sets in `object` each member of `more`, which may be NULL. */
void rt_json_overlay (JsonObject *object, JsonObject *more);

/* The SHA-256 of an object's text, in hexadecimal. */
char *rt_json_digest (JsonObject *object);
