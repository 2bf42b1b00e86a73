#include "plugins/extras/copy.h"

#include "base/files.h"
#include "base/paths.h"
#include "plugins/extras/front-matter.h"
#include "plugins/model/tree.h"
#include "process/command.h"

#define ROOT_VARIABLE "CLAUDE_PLUGIN_ROOT"

/* Written last, so it also says that the copy is whole. */
#define MANIFEST_FILE ".claude-plugin/plugin.json"

typedef struct
{
  const RtManifest *manifest;
  const char *view;
  const char *files;
  JsonObject *hooks;
  JsonObject *servers;
  GCancellable *cancellable;
} Copy;

static char *
fill_root (const Copy *copy, const char *text)
{
  GString *filled = g_string_new (text);

  g_string_replace (filled, "${" ROOT_VARIABLE "}", copy->files, 0);
  return g_string_free (filled, FALSE);
}

/* A deep copy, with the root filled into each string. */
static JsonObject *
fill_root_in_object (const Copy *copy, JsonObject *object)
{
  g_autoptr (JsonNode) root = rt_json_of_string (copy->files);
  g_autofree char *quoted = rt_json_print (root, FALSE);
  g_autofree char *text = rt_json_print_object (object, FALSE);
  Copy escaped = { .files = quoted + 1 };
  g_autofree char *filled = NULL;

  quoted[strlen (quoted) - 1] = '\0';
  filled = fill_root (&escaped, text);
  return rt_json_parse_object (filled, -1, NULL);
}

static gboolean
write_text (const Copy *copy, const char *relative, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (copy->view, relative, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  return rt_tree_make_folder (folder, error) && rt_file_write (path, text, -1, error);
}

/* Takes `value`. */
static gboolean
write_member (const Copy *copy, const char *relative, const char *key, JsonNode *value,
              GError **error)
{
  g_autoptr (JsonObject) object = rt_json_build (key, value, NULL);
  g_autofree char *text = rt_json_print_object (object, TRUE);

  return write_text (copy, relative, text, error);
}

static gboolean
write_markdown (const Copy *copy, const char *source, const char *relative, GError **error)
{
  g_autofree char *text = rt_tree_read (copy->files, source, error);
  g_autofree char *filled = text != NULL ? fill_root (copy, text) : NULL;
  g_autofree char *filtered = text != NULL ? rt_front_matter_filter (filled, NULL) : NULL;

  return filtered != NULL && write_text (copy, relative, filtered, error);
}

static gboolean
write_skill (const Copy *copy, const char *name, const char *source, GError **error)
{
  static const char *const skipped[] = { "SKILL.md", ".claude", ".claude-plugin", NULL };
  g_autofree char *from = g_build_filename (copy->files, source, NULL);
  g_autofree char *to = g_build_filename (copy->view, "skills", name, NULL);
  g_autofree char *source_file = g_build_filename (".", source, "SKILL.md", NULL);
  g_autofree char *file = g_build_filename ("skills", name, "SKILL.md", NULL);
  RtTreeCopy tree = { .root = copy->files,
                      .root_copy = copy->files,
                      .share = TRUE,
                      .skipped = skipped,
                      .cancellable = copy->cancellable };

  /* Of two skills with one name, the first stands. */
  return rt_tree_has (copy->view, file)
         || (rt_tree_copy (&tree, from, to, error)
             && write_markdown (copy, source_file, file, error));
}

static void
wrap_command (const Copy *copy, const char *event, JsonObject *handler)
{
  g_autofree char *root = g_strconcat (ROOT_VARIABLE "=", copy->files, NULL);
  g_autofree char *ratchet = rt_command_path ();
  g_autoptr (RtCommand) command = rt_command_new (NULL, "env", root, NULL);
  g_auto (GStrv) args = rt_json_dup_strv (rt_json_array (handler, "args"));
  g_autofree char *line = NULL;

  if (g_str_equal (event, "PreToolUse"))
    rt_command_wrap (command, (const char *[]){ ratchet, "plugin", "before-tool", NULL });

  /* With "args", the command is a program; without, it is for a shell. */
  if (!json_object_has_member (handler, "args"))
    rt_command_add (command, "sh", "-c", NULL);
  rt_command_add (command, rt_json_string (handler, "command"), NULL);
  rt_command_addv (command, (const char *const *) args);
  line = rt_command_quote ((const char *const *) command->argv->pdata);
  json_object_set_string_member (handler, "command", line);
  json_object_remove_member (handler, "args");
}

static void
add_hook (const Copy *copy, const RtExtra *extra)
{
  JsonObject *handler = fill_root_in_object (copy, extra->json);
  JsonArray *handlers = json_array_new ();

  if (rt_json_string (handler, "command") != NULL)
    wrap_command (copy, extra->name, handler);
  json_array_add_object_element (handlers, handler);
  if (!json_object_has_member (copy->hooks, extra->name))
    json_object_set_array_member (copy->hooks, extra->name, json_array_new ());
  json_array_add_object_element (
      rt_json_array (copy->hooks, extra->name),
      rt_json_build ("matcher", extra->matcher != NULL ? rt_json_of_string (extra->matcher) : NULL,
                     "hooks", rt_json_take_array (handlers), NULL));
}

static void
add_server (const Copy *copy, const RtExtra *extra)
{
  JsonObject *server = fill_root_in_object (copy, extra->json);

  if (rt_json_string (server, "command") != NULL)
    {
      if (rt_json_object (server, "env") == NULL)
        json_object_set_object_member (server, "env", json_object_new ());
      json_object_set_string_member (rt_json_object (server, "env"), ROOT_VARIABLE, copy->files);
    }
  json_object_set_object_member (copy->servers, extra->name, server);
}

/* Where an extra's file or folder lies within files/. */
static char *
locate (const Copy *copy, const RtExtra *extra)
{
  g_autofree char *root = g_canonicalize_filename (copy->manifest->extras_root, "/");
  g_autofree char *path = g_canonicalize_filename (extra->path, "/");

  return g_build_filename (".", rt_path_is_within (path, root) ? path + strlen (root) : path, NULL);
}

static gboolean
add_extra (const Copy *copy, const RtExtra *extra, GError **error)
{
  g_autofree char *source = extra->path != NULL ? locate (copy, extra) : NULL;
  g_autofree char *file = g_strconcat (extra->kind == RT_EXTRA_AGENT ? "agents/" : "commands/",
                                       extra->name, ".md", NULL);

  switch (extra->kind)
    {
    case RT_EXTRA_SKILL:
      return write_skill (copy, extra->name, source, error);
    case RT_EXTRA_COMMAND:
    case RT_EXTRA_AGENT:
      return write_markdown (copy, source, file, error);
    case RT_EXTRA_HOOK:
      add_hook (copy, extra);
      break;
    case RT_EXTRA_SERVER:
      add_server (copy, extra);
      break;
    }
  return TRUE;
}

gboolean
rt_extras_generate (const RtManifest *manifest, const char *folder, const char *target,
                    GCancellable *cancellable, GError **error)
{
  g_autofree char *view = g_build_filename (target, RT_EXTRAS_VIEW, NULL);
  g_autofree char *files = g_build_filename (target, "files", NULL);
  g_autofree char *root = NULL;
  g_autoptr (JsonObject) hooks = json_object_new ();
  g_autoptr (JsonObject) servers = json_object_new ();
  Copy copy = { manifest, view, files, hooks, servers, cancellable };
  RtTreeCopy tree = { .cancellable = cancellable };

  if (rt_tree_has (view, MANIFEST_FILE))
    return TRUE;
  tree.root = root = rt_tree_resolve (folder, manifest->extras_root, error);
  if (root == NULL || !rt_file_remove_tree (target, error)
      || !rt_tree_copy (&tree, root, files, error))
    return FALSE;
  for (guint i = 0; i < manifest->extras->len; i++)
    if (!add_extra (&copy, manifest->extras->pdata[i], error))
      return FALSE;
  return (json_object_get_size (hooks) == 0
          || write_member (&copy, "hooks/hooks.json", "hooks", rt_json_of_object (hooks), error))
         && (json_object_get_size (servers) == 0
             || write_member (&copy, ".mcp.json", "mcpServers", rt_json_of_object (servers), error))
         && write_member (&copy, MANIFEST_FILE, "name", rt_json_of_string (manifest->extras_name),
                          error);
}
