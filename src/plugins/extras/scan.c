#include "plugins/extras/scan.h"

#include "base/error.h"
#include "plugins/extras/front-matter.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define MANIFEST_FILE ".claude-plugin/plugin.json"
#define MAX_DEPTH 4

typedef struct
{
  RtManifest *manifest;
  char *root;       /* Resolved. Paths here are relative to it. */
  GHashTable *seen; /* Real paths, since the manifest may name what is found anyway. */
} Scan;

typedef void (*AddPath) (Scan *scan, const char *path);

static void
report (Scan *scan, const GError *error)
{
  rt_manifest_add_problem (scan->manifest, "%s: %s", scan->manifest->extras_root, error->message);
}

/* The real path, the first time that it is asked for. */
static const char *
visit (Scan *scan, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *real = rt_tree_resolve (scan->root, path, &error);

  if (real == NULL)
    report (scan, error);
  if (real == NULL || g_hash_table_contains (scan->seen, real))
    return NULL;
  g_hash_table_add (scan->seen, real);
  return g_steal_pointer (&real);
}

static char *
name_file (Scan *scan, const char *path)
{
  return g_build_filename (scan->manifest->extras_root, path, NULL);
}

static void
add_markdown (Scan *scan, RtExtraKind kind, const char *name, const char *path)
{
  g_autofree char *file = g_build_filename (path, kind == RT_EXTRA_SKILL ? "SKILL.md" : NULL, NULL);
  g_autofree char *shown = name_file (scan, file);
  g_autoptr (GPtrArray) refused = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *text = rt_tree_read (scan->root, file, &error);

  if (text == NULL)
    {
      report (scan, error);
      return;
    }
  g_free (rt_front_matter_filter (text, refused));
  for (guint i = 0; i < refused->len; i++)
    rt_manifest_add_problem (scan->manifest, _ ("%s: “%s” is left out: it could answer for you"),
                             shown, (char *) refused->pdata[i]);
  rt_manifest_add_extra (scan->manifest, kind, name)->path = name_file (scan, path);
}

/* `name` is NULL for the folder that the search starts in. */
static void
walk (Scan *scan, RtExtraKind kind, const char *path, const char *name, guint depth)
{
  const char *real = visit (scan, path);
  g_autofree char *base = g_path_get_basename (path);
  g_autoptr (GPtrArray) entries = NULL;

  if (real == NULL)
    return;
  if (kind == RT_EXTRA_SKILL ? rt_tree_has (real, "SKILL.md") : g_str_has_suffix (path, ".md"))
    {
      g_autofree char *whole = g_strdup (name != NULL ? name : base);

      if (kind != RT_EXTRA_SKILL)
        whole[strlen (whole) - strlen (".md")] = '\0';
      add_markdown (scan, kind, *whole == '.' ? scan->manifest->extras_name : whole, path);
      return;
    }
  entries = depth < (kind == RT_EXTRA_SKILL ? 1 : MAX_DEPTH) ? rt_tree_list (real, NULL) : NULL;
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const char *entry = entries->pdata[i];
      g_autofree char *child = g_build_filename (path, entry, NULL);
      g_autofree char *child_name = g_build_filename (name != NULL ? name : "", entry, NULL);

      if (*entry != '.' && g_utf8_validate (entry, -1, NULL))
        walk (scan, kind, child, child_name, depth + 1);
    }
}

static void
add_skills (Scan *scan, const char *path)
{
  walk (scan, RT_EXTRA_SKILL, path, NULL, 0);
}

static void
add_commands (Scan *scan, const char *path)
{
  walk (scan, RT_EXTRA_COMMAND, path, NULL, 0);
}

static void
add_agents (Scan *scan, const char *path)
{
  walk (scan, RT_EXTRA_AGENT, path, NULL, 0);
}

static JsonObject *
read_object (Scan *scan, const char *path)
{
  g_autoptr (GError) error = NULL;
  JsonObject *object =
      visit (scan, path) != NULL ? rt_tree_read_object (scan->root, path, &error) : NULL;

  if (error != NULL)
    report (scan, error);
  return object;
}

static void
add_hooks (RtManifest *manifest, JsonObject *json, const char *file)
{
  gboolean has_modules = rt_json_member (json, "modules") != NULL;

  if (has_modules)
    rt_manifest_add_problem (manifest, _ ("%s: “%s” is left out: it could answer for you"), file,
                             "modules");
  rt_extras_add_hooks (
      manifest,
      has_modules || rt_json_member (json, "hooks") != NULL ? rt_json_object (json, "hooks") : json,
      file);
}

static void
add_servers (RtManifest *manifest, JsonObject *json, const char *file)
{
  JsonObject *wrapped = rt_json_object (json, "mcpServers");

  rt_extras_add_servers (manifest, wrapped != NULL ? wrapped : json, file);
}

/* A part lies in its usual place, and wherever the manifest's `key` says: by path or inline. */
typedef struct
{
  const char *key;
  const char *usual_path;
  AddPath add_path;
  void (*add_object) (RtManifest *manifest, JsonObject *json, const char *file);
} Part;

static const Part parts[] = {
  { "skills", "skills", add_skills },
  { "commands", "commands", add_commands },
  { "agents", "agents", add_agents },
  { "hooks", "hooks/hooks.json", NULL, add_hooks },
  { "mcpServers", ".mcp.json", NULL, add_servers },
};

static void
add_path (Scan *scan, const Part *part, const char *path)
{
  g_autoptr (JsonObject) json = part->add_object != NULL ? read_object (scan, path) : NULL;
  g_autofree char *file = name_file (scan, path);

  if (json != NULL)
    part->add_object (scan->manifest, json, file);
  else if (part->add_path != NULL)
    part->add_path (scan, path);
}

static void
add_declared (Scan *scan, const Part *part, JsonNode *node)
{
  g_autofree char *file = name_file (scan, MANIFEST_FILE);

  if (rt_json_node_string (node) != NULL)
    add_path (scan, part, rt_json_node_string (node));
  else if (JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < rt_json_length (json_node_get_array (node)); i++)
      add_declared (scan, part, json_array_get_element (json_node_get_array (node), i));
  else if (JSON_NODE_HOLDS_OBJECT (node) && part->add_object != NULL)
    part->add_object (scan->manifest, json_node_get_object (node), file);
  else
    rt_manifest_add_problem (scan->manifest, _ ("%s: “%s” is left out: it must name files"), file,
                             part->key);
}

gboolean
rt_extras_scan (const char *folder, const char *root, RtManifest *manifest, GError **error)
{
  static const char *const unloaded[] = { "bin", ".lsp.json", "settings.json", "monitors",
                                          "output-styles" };
  g_autofree char *real_root = rt_tree_resolve (folder, root, error);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Scan scan = { manifest, real_root, seen };
  g_autoptr (JsonObject) declared = NULL;
  const char *name;

  if (real_root == NULL)
    return FALSE;
  if (!g_file_test (real_root, G_FILE_TEST_IS_DIR))
    return rt_fail (error, RT_ERROR_INVALID, _ ("%s: must be a folder"), root);
  manifest->extras_root = g_strdup (root);
  declared = rt_tree_has (real_root, MANIFEST_FILE) ? read_object (&scan, MANIFEST_FILE) : NULL;
  name = rt_json_string (declared, "name");
  manifest->extras_name =
      g_strcanon (g_strdup (name != NULL && g_ascii_isalnum (*name) ? name : manifest->name),
                  G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      if (rt_tree_has (real_root, parts[i].usual_path))
        add_path (&scan, &parts[i], parts[i].usual_path);
      if (rt_json_member (declared, parts[i].key) != NULL)
        add_declared (&scan, &parts[i], rt_json_member (declared, parts[i].key));
    }
  for (guint i = 0; i < G_N_ELEMENTS (unloaded); i++)
    if (rt_tree_has (real_root, unloaded[i]))
      rt_manifest_add_problem (
          manifest,
          _ ("%s/%s is not loaded: agents get only skills, commands, agents, hooks and MCP servers"),
          root, unloaded[i]);
  return TRUE;
}
