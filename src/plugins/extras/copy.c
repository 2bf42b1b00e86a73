#include "plugins/extras/copy.h"

#include "base/files.h"
#include "base/paths.h"
#include "plugins/extras/front-matter.h"
#include "plugins/extras/inline-shells.h"
#include "plugins/extras/programs.h"
#include "plugins/extras/view.h"
#include "plugins/model/tree.h"
#include "plugins/model/wrapping.h"

/* Says that files/ is whole. For a view its manifest does, which is written last. */
#define WHOLE_FILE "whole"

char *
rt_extras_name_view (JsonObject *choices)
{
  g_autofree char *sum = rt_json_digest (choices);

  return g_strdup_printf ("view-%.12s", sum);
}

gboolean
rt_view_has (const RtView *self, const RtExtra *extra)
{
  const char *key = extra->kind == RT_EXTRA_SKILL ? "skillsOff" : "serversOff";

  return (extra->kind != RT_EXTRA_SKILL && extra->kind != RT_EXTRA_SERVER)
         || !rt_json_bool (rt_json_object (self->choices, key), extra->name);
}

static gboolean
write_text (const RtView *view, const char *relative, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (view->path, relative, NULL);

  return rt_file_make_parents (path, error) && rt_file_write (path, text, -1, error);
}

gboolean
rt_view_write_object (const RtView *self, const char *relative, JsonObject *object, GError **error)
{
  g_autofree char *text = rt_json_print_object (object, TRUE);

  return write_text (self, relative, text, error);
}

static gboolean
write_markdown (const RtView *view, const RtExtra *extra, const char *source, const char *relative,
                GError **error)
{
  g_autofree char *text = rt_tree_read (view->files, source, error);
  g_autofree char *filled = text != NULL ? rt_variables_fill (text, view->variables) : NULL;
  g_autofree char *filtered = text != NULL ? rt_front_matter_filter (filled, NULL) : NULL;
  g_autofree char *held =
      text != NULL && extra->shells != NULL ? rt_inline_shells_hold (filtered, NULL) : NULL;

  return text != NULL && write_text (view, relative, held != NULL ? held : filtered, error);
}

static gboolean
write_skill (const RtView *view, const RtExtra *extra, const char *source,
             GCancellable *cancellable, GError **error)
{
  static const char *const skipped[] = { ".claude", ".claude-plugin", NULL };
  g_autofree char *from = g_build_filename (view->files, source, NULL);
  g_autofree char *to = g_build_filename (view->path, "skills", extra->name, NULL);
  g_autofree char *source_file = g_build_filename (".", source, "SKILL.md", NULL);
  g_autofree char *file = g_build_filename ("skills", extra->name, "SKILL.md", NULL);
  g_autofree char *unfiltered = g_build_filename (to, "SKILL.md", NULL);
  RtTreeCopy tree = { .root = view->files,
                      .root_copy = view->files,
                      .share = TRUE,
                      .skipped = skipped,
                      .cancellable = cancellable };

  /* A deeper SKILL.md stays: Claude Code does not load it, and the skill may refer to it. */
  return rt_tree_copy (&tree, from, to, error) && rt_file_remove_tree (unfiltered, error)
         && write_markdown (view, extra, source_file, file, error);
}

/* Where an extra's file or folder lies within files/. */
static char *
locate (const RtView *view, const RtExtra *extra)
{
  g_autofree char *root = g_canonicalize_filename (view->manifest->extras_root, "/");
  g_autofree char *path = g_canonicalize_filename (extra->path, "/");

  return g_build_filename (".", rt_path_is_within (path, root) ? path + strlen (root) : path, NULL);
}

static gboolean
write_extra (const RtView *view, const RtExtra *extra, GCancellable *cancellable, GError **error)
{
  g_autofree char *source = locate (view, extra);
  g_autofree char *file = g_strconcat (extra->kind == RT_EXTRA_AGENT ? "agents/" : "commands/",
                                       extra->name, ".md", NULL);

  return extra->kind == RT_EXTRA_SKILL ? write_skill (view, extra, source, cancellable, error)
                                       : write_markdown (view, extra, source, file, error);
}

static void
add_setting_cb (JsonObject *settings, const char *key, JsonNode *value, gpointer variables)
{
  g_hash_table_insert (variables, g_strconcat (RT_SETTING_PREFIX, key, NULL),
                       (gpointer) json_node_get_string (value));
}

static void
add_variables (RtView *view)
{
  const char *const folders[][2] = { { "PLUGIN_ROOT", view->files },
                                     { "PLUGIN_DATA", view->data },
                                     { "CLAUDE_PLUGIN_ROOT", view->files },
                                     { "CLAUDE_PLUGIN_DATA", view->data } };
  JsonObject *settings = rt_json_object (view->choices, "settings");

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_hash_table_insert (view->folders, (gpointer) folders[i][0], (gpointer) folders[i][1]);
      g_hash_table_insert (view->variables, g_strdup (folders[i][0]), (gpointer) folders[i][1]);
    }
  if (settings != NULL)
    json_object_foreach_member (settings, add_setting_cb, view->variables);
}

static gboolean
write_view (RtView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) identity =
      rt_json_build ("name", rt_json_of_string (view->manifest->extras_name), NULL);

  add_variables (view);
  for (guint i = 0; i < view->manifest->extras->len; i++)
    {
      const RtExtra *extra = view->manifest->extras->pdata[i];

      if (extra->path != NULL && rt_view_has (view, extra)
          && !write_extra (view, extra, cancellable, error))
        return FALSE;
    }
  return rt_view_write_programs (view, error)
         && rt_view_write_object (view, RT_CLAUDE_MANIFEST, identity, error);
}

static gboolean
copy_files (const RtManifest *manifest, const char *folder, const char *target,
            GCancellable *cancellable, GError **error)
{
  g_autofree char *files = g_build_filename (target, "files", NULL);
  g_autofree char *whole = g_build_filename (target, WHOLE_FILE, NULL);
  g_autofree char *root = rt_tree_resolve (folder, manifest->extras_root, error);
  RtTreeCopy tree = { .root = root, .cancellable = cancellable };

  return root != NULL && rt_file_remove_tree (target, error)
         && rt_tree_copy (&tree, root, files, error) && rt_file_write (whole, "", 0, error);
}

gboolean
rt_extras_generate (const RtManifest *manifest, const char *folder, const char *data,
                    JsonObject *choices, const char *target, GCancellable *cancellable,
                    GError **error)
{
  g_autofree char *name = rt_extras_name_view (choices);
  g_autofree char *path = g_build_filename (target, name, NULL);
  g_autofree char *files = NULL;
  g_autofree char *real_data = NULL;
  g_autoptr (GHashTable) folders = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) variables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!rt_tree_has (target, WHOLE_FILE)
      && !copy_files (manifest, folder, target, cancellable, error))
    return FALSE;
  if (rt_tree_has (path, RT_CLAUDE_MANIFEST))
    return TRUE;
  return (files = rt_tree_resolve (target, "files", error)) != NULL
         && (real_data = rt_path_resolve_folder (data, error)) != NULL
         && rt_file_remove_tree (path, error)
         && write_view (&(RtView){ manifest, choices, path, files, real_data, folders, variables },
                        cancellable, error);
}
