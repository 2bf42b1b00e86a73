/* Agent Plugins (agent-plugins.org), with Ghast's extension for commands, hooks and credentials. */
#include "base/text.h"
#include "plugins/extras/describe.h"
#include "plugins/extras/front-matter.h"
#include "plugins/formats/foreign/foreign.h"
#include "plugins/formats/readers.h"
#include "plugins/formats/shape.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define GHAST "ai.trapezohe.ghast"
#define SERVERS_FILE "mcp.json"

static const char *const versions[] = { "1.0.0", NULL };
static const RtExtrasRules rules = { .only_declared = TRUE,
                                     .lacks_agents = TRUE,
                                     .is_ghast = TRUE };

static const RtField fields[] = {
  { "$schema", RT_SHAPE_STRING, TRUE },
  { "name", RT_SHAPE_STRING, TRUE },
  { "version", RT_SHAPE_STRING },
  { "description", RT_SHAPE_STRING },
  { "homepage", RT_SHAPE_STRING },
  { "repository", RT_SHAPE_STRING },
  { "license", RT_SHAPE_STRING },
  { "keywords", RT_SHAPE_ARRAY },
  { "author", RT_SHAPE_OBJECT },
  { "extensions", RT_SHAPE_ANY },
  { NULL },
};

static const RtField author_fields[] = {
  { "name", RT_SHAPE_STRING },
  { "email", RT_SHAPE_STRING },
  { "url", RT_SHAPE_STRING },
  { NULL },
};

/* Any other plugin.json is some other program's. A broken one of ours must not be passed over. */
static gboolean
claims (const char *folder)
{
  g_autofree char *text = rt_tree_read (folder, RT_ROOT_MANIFEST, NULL);
  g_autoptr (JsonObject) file = text != NULL ? rt_json_parse_object (text, -1, NULL) : NULL;
  const char *schema = file != NULL ? rt_json_string (file, "$schema") : text;

  return schema != NULL && strstr (schema, RT_AGENT_PLUGINS_SCHEMAS) != NULL;
}

static const char *
find_version (JsonObject *file, GError **error)
{
  g_autofree char *known = g_strjoinv (", ", (GStrv) versions);

  for (guint i = 0; versions[i] != NULL; i++)
    {
      g_autofree char *schema =
          g_strconcat (RT_AGENT_PLUGINS_SCHEMAS, versions[i], "/plugin.schema.json", NULL);

      if (rt_json_string_is (file, "$schema", schema))
        return versions[i];
    }
  rt_shape_fail (error, "", "$schema", _ ("ratchet reads only Agent Plugins %s"), known);
  return NULL;
}

/* The fields that have a meaning. The others are reported. */
static JsonObject *
keep_known (JsonObject *file, RtManifest *manifest)
{
  g_autoptr (GList) keys = rt_json_list_keys (file);
  const char *names[G_N_ELEMENTS (fields)];

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    names[i] = fields[i].name;
  for (GList *key = keys; key != NULL; key = key->next)
    if (!g_strv_contains (names, key->data))
      rt_manifest_add_problem (manifest, _ ("%s: the unknown field “%s” is ignored"),
                               RT_ROOT_MANIFEST, (char *) key->data);
  return rt_json_pick (file, names);
}

static gboolean
check_manifest (JsonObject *file, GError **error)
{
  g_autoptr (JsonNode) top = rt_json_of_object (file);
  JsonArray *keywords = rt_json_array (file, "keywords");
  JsonNode *author = rt_json_member (file, "author");

  for (guint i = 0; i < rt_json_length (keywords); i++)
    if (!rt_shape_check (json_array_get_element (keywords, i), RT_SHAPE_STRING, "", "keywords[]",
                         error))
      return FALSE;
  return rt_shape_check_fields (top, fields, "", error)
         && (author == NULL || rt_shape_check_fields (author, author_fields, "author", error))
         && rt_foreign_check_name (rt_json_string (file, "name"), error);
}

/* NULL if it is missing, or, with a problem, of another type. */
static JsonObject *
get_object (JsonObject *from, const char *key, RtManifest *manifest)
{
  if (rt_json_member (from, key) != NULL && rt_json_object (from, key) == NULL)
    rt_manifest_add_problem (manifest, _ ("%s: “%s” is ignored: it must be an object"),
                             RT_ROOT_MANIFEST, key);
  return rt_json_object (from, key);
}

static gboolean
check_skill (const char *folder_name, const char *text, GError **error)
{
  g_autofree char *name = rt_front_matter_dup_text (text, "name");
  g_autofree char *description = rt_front_matter_dup_text (text, "description");

  if (g_strcmp0 (name, folder_name) != 0)
    return rt_shape_fail (error, "", "name", _ ("must be its folder’s name"));
  if (!g_regex_match_simple ("\\A(?!-|.*--)[\\p{Ll}\\p{Lo}\\p{Nd}-]{1,64}(?<!-)\\z", name, 0, 0))
    return rt_shape_fail (
        error, "", "name",
        _ ("must be 1 to 64 lowercase letters and digits, with single dashes between them"));
  return (!rt_text_is_blank (description) && g_utf8_strlen (g_strstrip (description), -1) <= 1024)
         || rt_shape_fail (error, "", "description", _ ("must have 1 to 1024 characters"));
}

static void
add_skill (const char *folder, const char *name, RtManifest *manifest)
{
  g_autofree char *path = g_build_filename ("skills", name, NULL);
  g_autofree char *file = g_build_filename (path, "SKILL.md", NULL);
  g_autofree char *real = NULL;
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  if (!rt_tree_has (folder, file))
    return;
  if ((real = rt_tree_resolve (folder, path, &error)) != NULL
      && (text = rt_tree_read (folder, file, &error)) != NULL && check_skill (name, text, &error))
    rt_extras_add_markdown (manifest, RT_EXTRA_SKILL, name, path, text, &rules);
  else
    rt_manifest_add_problem (manifest, _ ("%s is left out: %s"), path, error->message);
}

static void
add_skills (const char *folder, RtManifest *manifest)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *real = rt_tree_resolve (folder, "skills", &error);
  g_autoptr (GPtrArray) names = real != NULL ? rt_tree_list (real, NULL) : NULL;

  if (names == NULL)
    rt_manifest_add_problem (manifest, _ ("%s is left out: %s"), "skills",
                             error != NULL ? error->message : _ ("it must be a folder"));
  for (guint i = 0; names != NULL && i < names->len; i++)
    add_skill (folder, names->pdata[i], manifest);
}

static void
add_servers (const char *folder, JsonObject *ghast, const char *version, RtManifest *manifest)
{
  const char *declared = rt_json_string (ghast, "mcpServers");
  g_autofree char *usual = rt_tree_resolve (folder, SERVERS_FILE, NULL);
  g_autofree char *other = declared != NULL ? rt_tree_resolve (folder, declared, NULL) : NULL;

  if (rt_tree_has (folder, SERVERS_FILE))
    rt_foreign_add_servers (folder, SERVERS_FILE, version, manifest);
  if (declared != NULL && (other == NULL || g_strcmp0 (other, usual) != 0))
    rt_foreign_add_servers (folder, declared, version, manifest);
  rt_foreign_add_credentials (get_object (ghast, "mcpServerExtensions", manifest), manifest);
}

static gboolean
read_plugin (const char *folder, RtManifest *manifest, GError **error)
{
  g_autoptr (JsonObject) whole = rt_tree_read_object (folder, RT_ROOT_MANIFEST, error);
  g_autoptr (JsonObject) file = NULL;
  g_autoptr (JsonObject) declared = NULL;
  const char *version;
  JsonObject *ghast;

  if (whole == NULL)
    return FALSE;
  file = keep_known (whole, manifest);
  if ((version = find_version (file, error)) == NULL || !check_manifest (file, error))
    {
      g_prefix_error (error, "%s: ", RT_ROOT_MANIFEST);
      return FALSE;
    }
  ghast = get_object (get_object (file, "extensions", manifest), GHAST, manifest);
  declared = rt_json_pick (ghast, (const char *[]){ "commands", "hooks", NULL });
  manifest->extras_are_literal = TRUE;
  rt_foreign_describe (folder, rt_json_string (file, "name"), file, ghast, manifest);
  if (rt_tree_has (folder, "skills"))
    add_skills (folder, manifest);
  rt_extras_scan_plugin (folder, declared, RT_ROOT_MANIFEST, &rules, manifest);
  add_servers (folder, ghast, version, manifest);
  rt_extras_add_consent (manifest);
  return TRUE;
}

const RtReader rt_agent_plugins_reader = { "agent-plugins", claims, read_plugin };
