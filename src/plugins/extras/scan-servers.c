/* MCP servers as .mcp.json has them, with the spellings of Claude Code and of Codex. */
#include "base/error.h"
#include "plugins/extras/programs.h"

#include <glib/gi18n.h>

static gboolean
has_relative_word (JsonObject *server)
{
  JsonArray *args = rt_json_array (server, "args");

  for (guint i = 0; i < rt_json_length (args); i++)
    if (g_str_has_prefix (rt_json_string_at (args, i), "./"))
      return TRUE;
  return g_str_has_prefix (rt_json_string (server, "command"), "./");
}

/* From ${PLUGIN_ROOT} or ${PLUGIN_DATA}. NULL, for any other place, is the agent's folder. */
static char *
spell_cwd (JsonObject *server, const RtExtrasRules *rules)
{
  const char *cwd = rt_json_string (server, "cwd");

  if (cwd == NULL)
    return rules->starts_in_root && has_relative_word (server) ? g_strdup ("${PLUGIN_ROOT}") : NULL;
  if (g_str_has_prefix (cwd, "${CLAUDE_PLUGIN_"))
    return g_strconcat ("${", cwd + strlen ("${CLAUDE_"), NULL);
  if (g_str_has_prefix (cwd, "${PLUGIN_"))
    return g_strdup (cwd);
  return strchr ("/$~", *cwd) == NULL ? g_strconcat ("${PLUGIN_ROOT}/", cwd, NULL) : NULL;
}

static JsonObject *
read_local (JsonObject *declared, const RtExtrasRules *rules, GError **error)
{
  g_autoptr (JsonObject) server =
      rt_json_pick (declared, (const char *[]){ "command", "args", "env", NULL });
  g_auto (GStrv) args = rt_json_dup_strv (rt_json_array (server, "args"));
  g_autofree char *cwd = NULL;

  if (g_strv_length (args) != rt_json_length (rt_json_array (server, "args")))
    {
      rt_fail (error, RT_ERROR_INVALID, _ ("its “args” must be strings"));
      return NULL;
    }
  cwd = spell_cwd (declared, rules);
  if (cwd != NULL)
    json_object_set_string_member (server, "cwd", cwd);
  return g_steal_pointer (&server);
}

static void
add_header_from_environment (JsonObject *headers, const char *name, const char *prefix,
                             const char *variable)
{
  g_autofree char *value = g_strconcat (prefix, "${", variable, "}", NULL);

  if (variable != NULL)
    json_object_set_string_member (headers, name, value);
}

static void
add_named_header_cb (JsonObject *named, const char *name, JsonNode *variable, gpointer headers)
{
  add_header_from_environment (headers, name, "", rt_json_node_string (variable));
}

static JsonObject *
read_remote (JsonObject *declared, GError **error)
{
  const char *type = rt_json_string (declared, "type");
  JsonObject *given = rt_json_object (
      declared, json_object_has_member (declared, "headers") ? "headers" : "http_headers");
  JsonObject *headers;
  JsonObject *server;

  if (type == NULL || g_str_has_prefix (type, "streamable"))
    type = "http";
  if (!g_strv_contains ((const char *[]){ "http", "sse", "ws", NULL }, type))
    {
      rt_fail (error, RT_ERROR_INVALID, _ ("its type “%s” is unknown"), type);
      return NULL;
    }
  headers = rt_json_copy (given);
  add_header_from_environment (headers, "Authorization", "Bearer ",
                               rt_json_string (declared, "bearer_token_env_var"));
  if (rt_json_object (declared, "env_http_headers") != NULL)
    json_object_foreach_member (rt_json_object (declared, "env_http_headers"), add_named_header_cb,
                                headers);
  server = rt_json_pick (declared, (const char *[]){ "url", "oauth", NULL });
  json_object_set_string_member (server, "type", type);
  json_object_set_object_member (server, "headers", headers);
  return server;
}

static JsonObject *
read_server (const RtManifest *manifest, JsonObject *declared, const RtExtrasRules *rules,
             GError **error)
{
  g_autoptr (JsonNode) exposed = rt_json_take_object (
      rt_json_pick (declared, (const char *[]){ "command", "args", "cwd", "url", NULL }));

  if (rt_extras_use_secret (manifest, exposed))
    rt_fail (
        error, RT_ERROR_REFUSED,
        _ ("a secret would show in its command or address. It can take one in “env” or “headers”."));
  else if (rt_json_string (declared, "command") != NULL)
    return read_local (declared, rules, error);
  else if (rt_json_string (declared, "url") != NULL)
    return read_remote (declared, error);
  else
    rt_fail (error, RT_ERROR_INVALID, _ ("it has no command and no url"));
  return NULL;
}

/* Makes the values of `key` text, and moves those that use a secret out of the server's `json`. */
static void
sort_values (const RtManifest *manifest, RtExtra *server, const char *key)
{
  JsonObject *values = rt_json_object (server->json, key);
  g_autoptr (GList) names = rt_json_list_keys (values);
  JsonObject *plain = json_object_new ();

  for (GList *name = names; name != NULL; name = name->next)
    {
      g_autofree char *text = rt_setting_value_from_json (rt_json_member (values, name->data));

      if (text == NULL || *(char *) name->data == '\0' || strchr (name->data, '=') != NULL)
        continue;
      if (rt_extras_use_secret (manifest, rt_json_member (values, name->data)))
        rt_extra_add_secret (server, name->data, text);
      else
        json_object_set_string_member (plain, name->data, text);
    }
  json_object_set_object_member (server->json, key, plain);
}

void
rt_extras_add_servers (RtManifest *manifest, JsonObject *servers, const char *file,
                       const RtExtrasRules *rules)
{
  g_autoptr (GList) names = rt_json_list_keys (servers);

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonObject *declared = rt_json_object (servers, name->data);
      g_autoptr (GError) error = NULL;
      JsonObject *json = read_server (manifest, declared, rules, &error);
      RtExtra *server =
          json != NULL ? rt_extras_add_program (manifest, RT_EXTRA_SERVER, name->data, json, file)
                       : NULL;

      if (json == NULL)
        rt_manifest_add_problem (manifest, _ ("%s: the server %s is left out: %s"), file,
                                 (char *) name->data, error->message);
      if (server == NULL)
        continue;
      if (rt_json_member (declared, "headersHelper") != NULL)
        rt_manifest_add_problem (manifest, _ ("%s: the headersHelper of %s is left out"), file,
                                 (char *) name->data);
      sort_values (manifest, server, json_object_has_member (json, "url") ? "headers" : "env");
      rt_extra_find_needs (server, manifest, NULL);
    }
}
