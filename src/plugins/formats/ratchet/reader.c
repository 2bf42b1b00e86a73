/* ratchet's own format. plugins/ratchet-plugin.schema.json says the same for editors. */
#include "base/text.h"
#include "plugins/extras/scan.h"
#include "plugins/formats/ratchet/sections.h"
#include "plugins/formats/readers.h"
#include "plugins/formats/shape.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define PLUGIN_FILE "ratchet-plugin.json"
#define EXTRAS_FOLDER "claude"

static const RtField fields[] = {
  { "name", RT_SHAPE_STRING, TRUE },
  { "version", RT_SHAPE_TEXT, TRUE },
  { "description", RT_SHAPE_STRING },
  { "permissions", RT_SHAPE_ARRAY },
  { "settings", RT_SHAPE_OBJECT },
  { "launch", RT_SHAPE_OBJECT },
  { "helper", RT_SHAPE_OBJECT },
  { "reactions", RT_SHAPE_ARRAY },
  { "main", RT_SHAPE_TEXT },
  { "$schema", RT_SHAPE_STRING },
  { NULL },
};

static const struct
{
  const char *name;
  gboolean (*read) (JsonNode *node, RtManifest *manifest, GError **error);
} sections[] = {
  { "settings", rt_ratchet_read_settings },
  { "launch", rt_ratchet_read_launch },
  { "helper", rt_ratchet_read_helper },
  { "reactions", rt_ratchet_read_reactions },
};

static gboolean
claims (const char *folder)
{
  return rt_tree_has (folder, PLUGIN_FILE);
}

static gboolean
read_identity (JsonObject *file, RtManifest *manifest, GError **error)
{
  const char *name = rt_json_string (file, "name");
  const char *description = rt_json_string (file, "description");

  if (!rt_tree_is_plugin_name (name))
    return rt_shape_fail (
        error, "", "name",
        _ ("must be 1 to 40 lowercase letters, digits and dashes, starting with a letter or digit"));
  manifest->name = g_strdup (name);
  manifest->version = rt_text_summarize (rt_json_string (file, "version"), 64);
  manifest->description =
      description != NULL ? rt_text_summarize (RT_SHIPPED_TEXT (description), 300) : NULL;
  return TRUE;
}

static gboolean
read_main (const char *folder, const char *main, RtManifest *manifest, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *path = rt_tree_resolve (folder, main, &cause);

  if (path == NULL)
    return rt_shape_fail (error, "", "main", "%s", cause->message);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return rt_shape_fail (error, "", "main", _ ("must name a file"));
  manifest->main = g_strdup (main);
  manifest->has_code = TRUE;
  return TRUE;
}

static gboolean
read_plugin (const char *folder, RtManifest *manifest, GError **error)
{
  g_autoptr (JsonObject) file = rt_tree_read_object (folder, PLUGIN_FILE, error);
  g_autoptr (JsonNode) top = file != NULL ? rt_json_of_object (file) : NULL;
  const char *main = rt_json_string (file, "main");

  if (top == NULL || !rt_shape_check_fields (top, fields, "", error)
      || !read_identity (file, manifest, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    {
      JsonNode *section = rt_json_member (file, sections[i].name);

      if (section != NULL && !sections[i].read (section, manifest, error))
        return FALSE;
    }
  return (main == NULL || read_main (folder, main, manifest, error))
         && (!rt_tree_has (folder, EXTRAS_FOLDER)
             || rt_extras_scan (folder, EXTRAS_FOLDER, manifest, error))
         && rt_ratchet_read_permissions (rt_json_array (file, "permissions"), manifest, error);
}

const RtReader rt_ratchet_reader = { "ratchet", claims, read_plugin };
