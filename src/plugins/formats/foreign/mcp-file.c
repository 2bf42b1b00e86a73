/* The mcp.json of Agent Plugins, which is checked strictly: first the file, then each server. */
#include "base/error.h"
#include "base/paths.h"
#include "plugins/formats/foreign/foreign.h"
#include "plugins/formats/shape.h"
#include "plugins/model/tree.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>

#define ROOT "${PLUGIN_ROOT}"
#define DATA "${PLUGIN_DATA}"

static const char *const types[] = { "stdio", "streamable-http", "sse", NULL };

static const RtField local_fields[] = {
  { "type", RT_SHAPE_STRING, TRUE }, { "command", RT_SHAPE_TEXT, TRUE }, { "args", RT_SHAPE_ARRAY },
  { "env", RT_SHAPE_OBJECT },        { "cwd", RT_SHAPE_STRING },         { NULL },
};

static const RtField remote_fields[] = {
  { "type", RT_SHAPE_STRING, TRUE },
  { "url", RT_SHAPE_TEXT, TRUE },
  { "headers", RT_SHAPE_OBJECT },
  { NULL },
};

/* Those of HTTP and MCP themselves, where the host's own win. */
static const char *const own_headers[] = {
  "accept",        "connection",     "content-length",       "content-type",      "host",
  "last-event-id", "mcp-session-id", "mcp-protocol-version", "transfer-encoding", NULL,
};

/* What is not there yet is judged by its spelling. `folder` is NULL for the memory folder. */
static gboolean
stays_within (const char *folder, const char *relative)
{
  g_autofree char *joined = g_build_filename ("/\1", relative, NULL);
  g_autofree char *spelt = g_canonicalize_filename (joined, NULL);
  g_autoptr (GError) error = NULL;

  if (folder != NULL)
    g_free (rt_tree_resolve (folder, relative, &error));
  return rt_path_is_within (spelt, "/\1") && !g_error_matches (error, RT_ERROR, RT_ERROR_REFUSED);
}

/* What follows `variable` in `path`, if that is nothing or starts with a slash. Else NULL. */
static const char *
skip_variable (const char *path, const char *variable)
{
  const char *rest = g_str_has_prefix (path, variable) ? path + strlen (variable) : NULL;

  return rest != NULL && (*rest == '\0' || *rest == '/') ? rest : NULL;
}

static char *
spell_cwd (const char *folder, const char *given, GError **error)
{
  g_autofree char *cwd = given == NULL                    ? g_strdup (ROOT)
                         : g_str_has_prefix (given, "./") ? g_strconcat (ROOT, given + 1, NULL)
                                                          : g_strdup (given);
  const char *in_root = skip_variable (cwd, ROOT);
  const char *rest = in_root != NULL ? in_root : skip_variable (cwd, DATA);
  g_autofree char *relative = g_strconcat (".", rest, NULL);

  if (rest == NULL)
    rt_shape_fail (error, "", "cwd", _ ("must start with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}"));
  else if (!stays_within (in_root != NULL ? folder : NULL, relative))
    rt_shape_fail (error, "", "cwd", _ ("leads outside the folder that it starts in"));
  else
    return g_steal_pointer (&cwd);
  return NULL;
}

static gboolean
check_command (const char *folder, const char *command, GError **error)
{
  if (g_str_has_prefix (command, "./"))
    return stays_within (folder, command)
           || rt_shape_fail (error, "", "command", _ ("leads outside the plugin’s folder"));
  return strpbrk (command, "/ \t\r\n") == NULL
         || rt_shape_fail (error, "", "command",
                           _ ("must be a program’s name or a ./ path, with arguments in “args”"));
}

static gboolean
check_value (JsonObject *values, const char *field, const char *name, GError **error)
{
  return rt_shape_check (rt_json_member (values, name), RT_SHAPE_STRING, field, name, error)
         && (strstr (rt_json_string (values, name), "$VAULT:") == NULL
             || rt_shape_fail (error, field, name,
                               _ ("credentials belong under mcpServerExtensions in plugin.json")));
}

static JsonObject *
read_local (const char *folder, JsonObject *declared, GError **error)
{
  JsonArray *args = rt_json_array (declared, "args");
  JsonObject *env = rt_json_object (declared, "env");
  g_autoptr (GList) names = rt_json_list_keys (env);
  g_autofree char *cwd = NULL;
  JsonObject *server;

  for (guint i = 0; i < rt_json_length (args); i++)
    if (!rt_shape_check (json_array_get_element (args, i), RT_SHAPE_STRING, "", "args[]", error))
      return NULL;
  for (GList *item = names; item != NULL; item = item->next)
    {
      const char *name = item->data;
      gboolean can_be_set = *name != '\0' && strchr (name, '=') == NULL
                            && !g_str_equal (name, "PLUGIN_ROOT")
                            && !g_str_equal (name, "PLUGIN_DATA");

      if (!(can_be_set ? check_value (env, "env", name, error)
                       : rt_shape_fail (error, "env", name, _ ("cannot be set"))))
        return NULL;
    }
  if (!check_command (folder, rt_json_string (declared, "command"), error)
      || (cwd = spell_cwd (folder, rt_json_string (declared, "cwd"), error)) == NULL)
    return NULL;
  server = rt_json_pick (declared, (const char *[]){ "command", "args", "env", NULL });
  json_object_set_string_member (server, "cwd", cwd);
  return server;
}

static gboolean
check_url (const char *url, GError **error)
{
  g_autoptr (GUri) uri =
      strpbrk (url, " \t\r\n\\") == NULL ? g_uri_parse (url, G_URI_FLAGS_ENCODED, NULL) : NULL;
  const char *host = uri != NULL ? g_uri_get_host (uri) : NULL;

  if (host == NULL || *host == '\0' || g_uri_get_userinfo (uri) != NULL
      || g_uri_get_fragment (uri) != NULL)
    return rt_shape_fail (error, "", "url", _ ("must be a whole address, with no user and no #"));
  return g_str_equal (g_uri_get_scheme (uri), "https")
         || (g_str_equal (g_uri_get_scheme (uri), "http") && rt_web_is_loopback (url))
         || rt_shape_fail (error, "", "url", _ ("must use https, or http on this PC"));
}

static JsonObject *
read_headers (JsonObject *declared, GError **error)
{
  g_autoptr (GList) names = rt_json_list_keys (declared);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (JsonObject) headers = json_object_new ();

  for (GList *name = names; name != NULL; name = name->next)
    {
      const char *value = rt_json_string (declared, name->data);
      g_autofree char *lower = g_ascii_strdown (name->data, -1);

      if (!check_value (declared, "headers", name->data, error))
        return NULL;
      if (!rt_foreign_is_header_name (lower) || !g_hash_table_add (seen, g_strdup (lower))
          || g_regex_match_simple ("[^\\t -~\\x{80}-\\x{ff}]", value, 0, 0))
        {
          rt_shape_fail (error, "headers", name->data, _ ("is not a valid header, or is repeated"));
          return NULL;
        }
      if (!g_strv_contains (own_headers, lower))
        json_object_set_string_member (headers, name->data, value);
    }
  return g_steal_pointer (&headers);
}

static JsonObject *
read_server (const char *folder, JsonNode *node, GError **error)
{
  JsonObject *declared = rt_json_node_object (node);
  JsonNode *type = rt_json_member (declared, "type");
  gboolean is_local = rt_json_string_is (declared, "type", "stdio");
  JsonObject *headers;

  if (!(type != NULL ? rt_shape_check_choice (type, types, "", "type", error)
                     : rt_shape_fail (error, "", "type", _ ("is required")))
      || !rt_shape_check_fields (node, is_local ? local_fields : remote_fields, "", error))
    return NULL;
  if (is_local)
    return read_local (folder, declared, error);
  if (!check_url (rt_json_string (declared, "url"), error)
      || (headers = read_headers (rt_json_object (declared, "headers"), error)) == NULL)
    return NULL;
  return rt_json_build (
      "type", rt_json_of_string (rt_json_string_is (declared, "type", "sse") ? "sse" : "http"),
      "url", rt_json_of_string (rt_json_string (declared, "url")), "headers",
      rt_json_take_object (headers), NULL);
}

void
rt_foreign_add_servers (const char *folder, const char *file, const char *version,
                        RtManifest *manifest)
{
  static const RtField fields[] = { { "$schema", RT_SHAPE_STRING, TRUE },
                                    { "mcpServers", RT_SHAPE_OBJECT, TRUE },
                                    { NULL } };
  g_autofree char *schema =
      g_strconcat (RT_AGENT_PLUGINS_SCHEMAS, version, "/mcp.schema.json", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) json = rt_tree_read_object (folder, file, &error);
  g_autoptr (JsonNode) top = rt_json_of_object (json);
  JsonObject *servers = rt_json_object (json, "mcpServers");
  g_autoptr (GList) names = NULL;

  if (json != NULL && rt_shape_check_fields (top, fields, "", &error)
      && !rt_json_string_is (json, "$schema", schema))
    rt_shape_fail (&error, "", "$schema", _ ("must be %s"), schema);
  if (error != NULL)
    rt_manifest_add_problem (manifest, _ ("The servers of %s are left out: %s"), file,
                             error->message);
  else
    names = rt_json_list_keys (servers);
  for (GList *name = names; name != NULL; name = name->next)
    {
      g_autoptr (GError) cause = NULL;
      JsonObject *server = read_server (folder, rt_json_member (servers, name->data), &cause);

      if (server != NULL)
        rt_extras_add_program (manifest, RT_EXTRA_SERVER, name->data, server, file);
      else
        rt_manifest_add_problem (manifest, _ ("%s: the server %s is left out: %s"), file,
                                 (char *) name->data, cause->message);
    }
}
