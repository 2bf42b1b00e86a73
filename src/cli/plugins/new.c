#include "base/error.h"
#include "base/paths.h"
#include "cli/output.h"
#include "cli/plugins/local.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define TEMPLATE_NAME "my-plugin"

static gboolean
rename_in (const char *folder, const char *file, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (folder, file, NULL);
  g_autofree char *text = rt_tree_read (folder, file, error);
  g_autoptr (GString) renamed = g_string_new (text);

  g_string_replace (renamed, TEMPLATE_NAME, name, 0);
  return text != NULL && g_file_set_contents (path, renamed->str, -1, error);
}

gboolean
rt_cli_new_plugin (RtCli *cli, GError **error)
{
  g_autofree char *template = rt_data_path ("plugins/_template");
  g_autofree char *guide = rt_data_path ("plugins/GUIDE.md");
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  g_autoptr (GPtrArray) present = NULL;
  g_autoptr (JsonNode) result = NULL;
  RtTreeCopy copy = { .root = template };

  if (!rt_cli_parse (cli, NULL, 1, 1, error))
    return FALSE;
  folder = rt_path_expand (cli->words[0]);
  name = g_path_get_basename (folder);
  present = rt_tree_list (folder, NULL);
  if (!rt_tree_is_plugin_name (name))
    return rt_fail (
        error, RT_ERROR_USAGE,
        _ ("“%s” cannot name a plugin. Use 1 to 40 lowercase letters, digits and dashes."), name);
  if (present != NULL && present->len > 0)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("%s is not empty. Pick a new folder."), folder);
  if (!rt_tree_copy (&copy, template, folder, error)
      || !rename_in (folder, "ratchet-plugin.json", name, error)
      || !rename_in (folder, "claude/.claude-plugin/plugin.json", name, error)
      || !rename_in (folder, "README.md", name, error))
    return FALSE;
  result = rt_json_take_object (rt_json_build ("name", rt_json_of_string (name), "folder",
                                               rt_json_of_string (folder), "guide",
                                               rt_json_of_string (guide), NULL));
  if (cli->json)
    rt_print_json (result);
  else
    rt_print (
        _ ("Created %s\nThe guide is %s\nCheck your work with “ratchet plugin validate” in that folder.\n"),
        folder, guide);
  return TRUE;
}
