#include "plugins/extras/scan.h"

#include "base/error.h"
#include "plugins/extras/front-matter.h"
#include "plugins/extras/inline-shells.h"
#include "plugins/extras/programs.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define MAX_DEPTH 4
#define SKILL_FILE "SKILL.md"

typedef struct
{
  RtManifest *manifest;
  const RtExtrasRules *rules;
  const char *root; /* Paths here are relative to it. */
  const char *file; /* Of the declarations. */

  /* Real paths, since the manifest may name what is found anyway; and KIND:NAME of what was added.
   */
  GHashTable *seen;
} Scan;

/* A part lies in its usual place, and wherever the manifest's `key` says: by path or inline. */
typedef struct
{
  RtExtraKind kind;
  const char *key;
  const char *usual_path;
  void (*add_object) (Scan *scan, JsonObject *json, const char *file); /* NULL for Markdown. */
} Part;

static gboolean
is_whole_plugin (const RtManifest *manifest)
{
  return g_str_equal (manifest->extras_root, ".");
}

static char *
name_file (Scan *scan, const char *path)
{
  return g_build_filename (is_whole_plugin (scan->manifest) ? "" : scan->manifest->extras_root,
                           path, NULL);
}

static void
report (Scan *scan, const GError *error)
{
  if (is_whole_plugin (scan->manifest))
    rt_manifest_add_problem (scan->manifest, "%s", error->message);
  else
    rt_manifest_add_problem (scan->manifest, "%s: %s", scan->manifest->extras_root, error->message);
}

/* The real path, the first time that it is asked for as a `kind`. */
static char *
visit (Scan *scan, RtExtraKind kind, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *real = rt_tree_resolve (scan->root, path, &error);

  if (real == NULL)
    report (scan, error);
  else if (g_hash_table_add (scan->seen, g_strdup_printf ("%d%s", kind, real)))
    return g_steal_pointer (&real);
  return NULL;
}

/* At commas and spaces, except within brackets such as those of Bash(git add:*). */
static GStrv
split_tools (const char *text)
{
  g_autoptr (GStrvBuilder) tools = g_strv_builder_new ();
  g_autoptr (GRegex) regex = g_regex_new ("[^\\s,(]++(\\([^)]*+\\)?)?", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *tool = g_match_info_fetch (match, 0);

      g_strv_builder_add (tools, tool);
    }
  return g_strv_builder_end (tools);
}

void
rt_extras_add_markdown (RtManifest *manifest, RtExtraKind kind, const char *name, const char *path,
                        const char *text, const RtExtrasRules *rules)
{
  g_autofree char *file = g_build_filename (path, kind == RT_EXTRA_SKILL ? SKILL_FILE : NULL, NULL);
  g_autoptr (GPtrArray) refused = g_ptr_array_new ();
  g_autoptr (GPtrArray) shells = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *filtered = rt_front_matter_filter (text, refused);
  g_autofree char *tools = rules->is_ghast && kind == RT_EXTRA_COMMAND
                               ? rt_front_matter_dup_text (text, "allowed-tools")
                               : NULL;
  RtExtra *extra;

  if (!rt_extras_check_setting_uses (manifest, file, text))
    return;
  extra = rt_manifest_add_extra (manifest, kind, name);
  extra->path = g_strdup (path);
  extra->tools = tools != NULL && *tools != '\0' ? split_tools (tools) : NULL;
  if (kind != RT_EXTRA_AGENT)
    g_free (rt_inline_shells_hold (filtered, shells));
  extra->shells = shells->len > 0 ? g_strdupv ((GStrv) shells->pdata) : NULL;

  /* Nothing is lost with allowed-tools, which is too common in other hosts' plugins to list. */
  for (guint i = 0; i < refused->len; i++)
    if (!manifest->is_foreign || !g_str_equal (refused->pdata[i], "allowed-tools"))
      rt_manifest_add_problem (manifest, _ ("%s: “%s” is left out: it could answer for you"), file,
                               (char *) refused->pdata[i]);
}

/* A skill at the top has no folder of its own to be named after. */
static char *
name_top_skill (Scan *scan, const char *text)
{
  g_autofree char *name = rt_front_matter_dup_text (text, "name");

  if (name == NULL || !g_ascii_isalnum (*name) || strlen (name) > 64)
    return g_strdup (scan->manifest->extras_name);
  return g_strcanon (g_steal_pointer (&name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
}

static void
add_markdown (Scan *scan, RtExtraKind kind, const char *found_name, const char *path)
{
  g_autofree char *file = g_build_filename (path, kind == RT_EXTRA_SKILL ? SKILL_FILE : NULL, NULL);
  g_autofree char *shown = name_file (scan, path);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = rt_tree_read (scan->root, file, &error);
  g_autofree char *name = NULL;

  if (text == NULL)
    {
      report (scan, error);
      return;
    }
  name = *found_name == '.' ? name_top_skill (scan, text) : g_strdup (found_name);
  if (g_hash_table_add (scan->seen, g_strdup_printf ("%d:%s", kind, name)))
    rt_extras_add_markdown (scan->manifest, kind, name, shown, text, scan->rules);
  else
    rt_manifest_add_problem (scan->manifest, _ ("%s is left out: another is called %s too"), shown,
                             name);
}

/* `name` is NULL for the folder that the search starts in. */
static void
walk (Scan *scan, RtExtraKind kind, const char *path, const char *name, guint depth)
{
  g_autofree char *real = visit (scan, kind, path);
  g_autofree char *base = g_path_get_basename (path);
  g_autoptr (GPtrArray) entries = NULL;

  if (real == NULL)
    return;
  if (kind == RT_EXTRA_SKILL ? rt_tree_has (real, SKILL_FILE) : g_str_has_suffix (path, ".md"))
    {
      g_autofree char *whole = g_strdup (name != NULL && kind != RT_EXTRA_SKILL ? name : base);

      if (kind != RT_EXTRA_SKILL)
        whole[strlen (whole) - strlen (".md")] = '\0';
      add_markdown (scan, kind, whole, path);

      /* A SKILL.md right in skills/ does not hide those beside it. */
      if (!g_str_equal (base, "skills"))
        return;
    }
  if (depth < (kind == RT_EXTRA_SKILL && !scan->rules->is_codex ? 1 : MAX_DEPTH))
    entries = rt_tree_list (real, NULL);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const char *entry = entries->pdata[i];
      g_autofree char *child = g_build_filename (path, entry, NULL);
      g_autofree char *child_name = g_build_filename (name != NULL ? name : "", entry, NULL);

      if (*entry != '.' && !g_str_equal (entry, "node_modules")
          && g_utf8_validate (entry, -1, NULL))
        walk (scan, kind, child, child_name, depth + 1);
    }
}

static void
add_hooks (Scan *scan, JsonObject *json, const char *file)
{
  gboolean has_modules = rt_json_member (json, "modules") != NULL;

  if (has_modules)
    rt_manifest_add_problem (scan->manifest, _ ("%s: “%s” is left out: it could answer for you"),
                             file, "modules");
  rt_extras_add_hooks (
      scan->manifest,
      has_modules || rt_json_member (json, "hooks") != NULL ? rt_json_object (json, "hooks") : json,
      file, scan->rules);
}

static void
add_servers (Scan *scan, JsonObject *json, const char *file)
{
  JsonObject *wrapped = rt_json_object (
      json, json_object_has_member (json, "mcp_servers") ? "mcp_servers" : "mcpServers");

  rt_extras_add_servers (scan->manifest, wrapped != NULL ? wrapped : json, file, scan->rules);
}

static const Part parts[] = {
  { RT_EXTRA_SKILL, "skills", "skills" },
  { RT_EXTRA_COMMAND, "commands", "commands" },
  { RT_EXTRA_AGENT, "agents", "agents" },
  { RT_EXTRA_HOOK, "hooks", "hooks/hooks.json", add_hooks },
  { RT_EXTRA_SERVER, "mcpServers", ".mcp.json", add_servers },
};

static void
add_path (Scan *scan, const Part *part, const char *path)
{
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *file = name_file (scan, path);
  g_autofree char *real = NULL;
  g_autoptr (JsonObject) json = NULL;
  g_autoptr (GError) error = NULL;

  if (part->add_object == NULL)
    walk (scan, part->kind,
          part->kind == RT_EXTRA_SKILL && g_str_equal (base, SKILL_FILE) ? folder : path, NULL, 0);
  else if ((real = visit (scan, part->kind, path)) == NULL)
    return;
  else if ((json = rt_tree_read_object (scan->root, path, &error)) != NULL)
    part->add_object (scan, json, file);
  else
    report (scan, error);
}

static void
add_declared (Scan *scan, const Part *part, JsonNode *node)
{
  const char *path = rt_json_node_string (node);

  if (path != NULL && scan->rules->is_codex && g_str_has_prefix (path, "../")
      && rt_tree_has (scan->root, path + strlen ("../")))
    path += strlen ("../");
  if (path != NULL)
    add_path (scan, part, path);
  else if (JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < rt_json_length (json_node_get_array (node)); i++)
      add_declared (scan, part, json_array_get_element (json_node_get_array (node), i));
  else if (JSON_NODE_HOLDS_OBJECT (node) && part->add_object != NULL)
    part->add_object (scan, json_node_get_object (node), scan->file);
  else
    rt_manifest_add_problem (scan->manifest, _ ("%s: “%s” is left out: it must name files"),
                             scan->file, part->key);
}

static void
add_part (Scan *scan, const Part *part, JsonNode *declared)
{
  const RtExtrasRules *rules = scan->rules;
  gboolean is_declared = declared != NULL && !JSON_NODE_HOLDS_NULL (declared);
  gboolean replaces = part->add_object != NULL       ? rules->replaces_programs
                      : part->kind == RT_EXTRA_SKILL ? rules->replaces_skills
                                                     : TRUE;
  gboolean looks_around = !rules->only_declared && !(is_declared && replaces);

  if (looks_around && rt_tree_has (scan->root, part->usual_path))
    add_path (scan, part, part->usual_path);
  else if (looks_around && !is_declared && part->kind == RT_EXTRA_SKILL
           && rt_tree_has (scan->root, SKILL_FILE))
    add_path (scan, part, SKILL_FILE);
  if (is_declared)
    add_declared (scan, part, declared);
}

static void
scan_parts (const char *root, JsonObject *declared, const char *file, const RtExtrasRules *rules,
            RtManifest *manifest)
{
  /* Each has a place, a key in the manifest, or both. */
  static const char *const unloaded[][2] = {
    { "bin", "" },
    { ".lsp.json", "lspServers" },
    { "settings.json", "" },
    { "monitors", "monitors" },
    { "output-styles", "outputStyles" },
    { ".app.json", "apps" },
  };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Scan scan = { manifest, rules, root, file, seen };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i].kind != RT_EXTRA_AGENT || !rules->lacks_agents)
      add_part (&scan, &parts[i], rt_json_member (declared, parts[i].key));
  for (guint i = 0; !rules->only_declared && i < G_N_ELEMENTS (unloaded); i++)
    {
      gboolean is_there = rt_tree_has (root, unloaded[i][0]);
      g_autofree char *path = name_file (&scan, unloaded[i][0]);

      /* Only Claude Code would put bin/ on the PATH. */
      if ((is_there || rt_json_member (declared, unloaded[i][1]) != NULL)
          && (!rules->lacks_agents || *unloaded[i][1] != '\0'))
        rt_manifest_add_problem (
            manifest,
            _ ("%s is not loaded: agents get only skills, commands, agents, hooks and MCP servers"),
            is_there ? path : unloaded[i][1]);
    }
}

void
rt_extras_scan_plugin (const char *folder, JsonObject *declared, const char *file,
                       const RtExtrasRules *rules, RtManifest *manifest)
{
  manifest->extras_root = g_strdup (".");
  manifest->extras_name = g_strdup (manifest->name);
  scan_parts (folder, declared, file, rules, manifest);
}

gboolean
rt_extras_scan (const char *folder, const char *root, RtManifest *manifest, GError **error)
{
  static const RtExtrasRules rules = { 0 };
  g_autofree char *real_root = rt_tree_resolve (folder, root, error);
  g_autofree char *file = g_build_filename (root, RT_CLAUDE_MANIFEST, NULL);
  g_autoptr (JsonObject) declared = NULL;
  g_autoptr (GError) cause = NULL;
  const char *name;

  if (real_root == NULL)
    return FALSE;
  if (!g_file_test (real_root, G_FILE_TEST_IS_DIR))
    return rt_fail (error, RT_ERROR_INVALID, _ ("%s: must be a folder"), root);
  if (rt_tree_has (real_root, RT_CLAUDE_MANIFEST)
      && (declared = rt_tree_read_object (real_root, RT_CLAUDE_MANIFEST, &cause)) == NULL)
    rt_manifest_add_problem (manifest, "%s: %s", root, cause->message);
  name = rt_json_string (declared, "name");
  manifest->extras_root = g_strdup (root);
  manifest->extras_name =
      g_strcanon (g_strdup (name != NULL && g_ascii_isalnum (*name) ? name : manifest->name),
                  G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
  scan_parts (real_root, declared, file, &rules, manifest);
  return TRUE;
}
