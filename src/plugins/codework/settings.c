#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "plugins/codework/jsonc.h"
#include "plugins/codework/private.h"
#include "plugins/codework/spec.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define MAX_ENTRIES 100

typedef struct
{
  const RtCodeworkPlace *place;
  const char *folder; /* The .codework folder. */
  const char *file;
  const char *checkout; /* The top of its git worktree, or NULL. */
} Layer;

RtCodeworkPlace *
rt_codework_place_new (const char *folder, const char *project_id, const char *project_path,
                       const char *project_name)
{
  RtCodeworkPlace place = { g_strdup (folder), g_strdup (project_id), g_strdup (project_path),
                            g_strdup (project_name) };

  return g_memdup2 (&place, sizeof place);
}

void
rt_codework_place_free (gpointer place)
{
  RtCodeworkPlace *self = place;

  g_free (self->folder);
  g_free (self->project_id);
  g_free (self->project_path);
  g_free (self->project_name);
  g_free (self);
}

char *
rt_codework_find_above (const char *folder, const char *name)
{
  g_autofree char *parent = g_path_get_dirname (folder);

  if (rt_tree_has (folder, name))
    return g_strdup (folder);
  return g_str_equal (parent, folder) ? NULL : rt_codework_find_above (parent, name);
}

/* The owner's own folder is no project's. */
static char *
find_project_top (const char *folder)
{
  g_autofree char *top = rt_codework_find_above (folder, ".codework");
  g_autofree char *home = top != NULL ? realpath (g_get_home_dir (), NULL) : NULL;

  return g_strcmp0 (top, home) != 0 ? g_steal_pointer (&top) : NULL;
}

static char *
find_top (const RtCodeworkPlace *self)
{
  char *top = self->folder != NULL ? find_project_top (self->folder) : g_strdup (g_get_home_dir ());

  /* Settings that are not committed exist only in the main checkout. */
  return top != NULL || rt_path_is_within (self->folder, self->project_path)
             ? top
             : find_project_top (self->project_path);
}

static JsonObject *
describe_fault (const char *name, const GError *error)
{
  return rt_json_build ("name", rt_json_of_string (name), "error",
                        rt_json_of_string (error->message), NULL);
}

static char *
build_key (const Layer *layer, const RtSpec *spec)
{
  gboolean is_in_repo = spec->kind == RT_SPEC_LOCAL && layer->checkout != NULL
                        && rt_path_is_within (spec->target, layer->checkout);

  return g_strjoin (" ", layer->place->project_id != NULL ? layer->place->project_id : "owner",
                    is_in_repo ? "repo" : "at",
                    spec->target + (is_in_repo ? strlen (layer->checkout) : 0), spec->subfolder,
                    NULL);
}

static JsonObject *
describe_module (const Layer *layer, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RtSpec) spec = rt_spec_parse (text, layer->folder, &error);
  gboolean is_local = spec != NULL && spec->kind == RT_SPEC_LOCAL;
  g_autoptr (RtModule) module = is_local ? rt_module_gather (spec->target, NULL, &error) : NULL;
  g_autofree char *name = rt_spec_to_name (spec == NULL              ? text
                                           : spec->subfolder != NULL ? spec->subfolder
                                                                     : spec->target);
  g_autofree char *key = NULL;
  JsonObject *origin;

  if (spec == NULL || error != NULL)
    return describe_fault (name, error);
  key = build_key (layer, spec);
  origin = is_local ? rt_origin_new (&rt_declared_source, spec->target)
                    : rt_origin_new (&rt_declared_remote_source, text);
  json_object_set_member (origin, "settings", rt_json_of_string (layer->file));
  json_object_set_member (origin, "folder", rt_json_of_string (layer->place->folder));
  json_object_set_object_member (
      origin, "declared",
      rt_json_build ("key", rt_json_of_string (key), "stamp",
                     rt_json_of_string (module != NULL ? module->digest : text), "spec",
                     rt_json_of_string (text), "project",
                     rt_json_of_string (layer->place->project_id), "projectName",
                     rt_json_of_string (layer->place->project_name), NULL));
  return rt_json_build ("name", rt_json_of_string (name), "target",
                        rt_json_of_string (spec->target), "where",
                        rt_json_of_string (is_local ? spec->target : layer->file), "origin",
                        rt_json_take_object (origin), NULL);
}

static JsonObject *
describe_object (const Layer *layer, JsonObject *object)
{
  const char *package = rt_json_string (object, "package");
  g_autoptr (RtSpec) spec = package != NULL ? rt_spec_parse (package, layer->folder, NULL) : NULL;

  return rt_json_build ("configure", rt_json_of_object (object), "resolved",
                        spec != NULL ? rt_json_of_string (spec->target) : NULL, NULL);
}

static gboolean
is_absent (JsonNode *node)
{
  return node == NULL || JSON_NODE_HOLDS_NULL (node);
}

static gboolean
is_entry (JsonArray *list, guint index)
{
  JsonObject *object = rt_json_object_at (list, index);
  JsonNode *enabled = rt_json_member (object, "enabled");

  return rt_json_string_at (list, index) != NULL
         || ((rt_json_string (object, "package") == NULL)
                 != (rt_json_string (object, "plugin") == NULL)
             && (is_absent (rt_json_member (object, "options"))
                 || rt_json_object (object, "options") != NULL)
             && (is_absent (enabled) || json_node_get_value_type (enabled) == G_TYPE_BOOLEAN));
}

static JsonArray *
read_list (const char *file, GError **error)
{
  gsize length = 0;
  g_autofree char *text = rt_file_read (file, RT_TREE_MAX_TEXT, &length, error);
  g_autoptr (JsonObject) settings = NULL;
  JsonArray *list;

  if (text == NULL)
    return NULL;
  rt_jsonc_blank (text);
  if (strspn (text, "\uFEFF \t\r\n") < length
      && (settings = rt_json_parse_object (text, (gssize) length, error)) == NULL)
    return NULL;
  if (is_absent (rt_json_member (settings, "plugins")))
    return json_array_new ();
  if ((list = rt_json_array (settings, "plugins")) == NULL || rt_json_length (list) > MAX_ENTRIES)
    {
      rt_fail (error, RT_ERROR_INVALID, _ ("“plugins” must be a list of at most 100 entries"));
      return NULL;
    }
  for (guint i = 0; i < rt_json_length (list); i++)
    if (!is_entry (list, i))
      {
        rt_fail (
            error, RT_ERROR_INVALID,
            _ ("entry %u of “plugins” must be text, or an object with either “package” or “plugin”, "
               "whose “options” is an object and whose “enabled” is true or false"),
            i + 1);
        return NULL;
      }
  return json_array_ref (list);
}

static void
read_layer (const Layer *layer, JsonArray *entries)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonArray) list = read_list (layer->file, &error);
  g_autofree char *shown = rt_path_abbreviate (layer->file);

  if (list == NULL)
    json_array_add_object_element (entries, describe_fault (shown, error));
  for (guint i = 0; i < rt_json_length (list); i++)
    {
      const char *text = rt_json_string_at (list, i);
      JsonObject *entry = text != NULL ? describe_module (layer, text)
                                       : describe_object (layer, rt_json_object_at (list, i));

      json_object_set_boolean_member (entry, "isOwners", layer->place->folder == NULL);
      json_array_add_object_element (entries, entry);
    }
}

void
rt_codework_place_read (const RtCodeworkPlace *self, JsonArray *entries)
{
  g_autofree char *top = find_top (self);
  g_autofree char *folder = NULL;
  g_autofree char *file = NULL;
  g_autofree char *checkout = NULL;

  if (top == NULL)
    return;
  folder = g_build_filename (top, ".codework", NULL);
  file = g_build_filename (
      folder, rt_tree_has (folder, "settings.jsonc") ? "settings.jsonc" : "settings.json", NULL);
  checkout = self->folder != NULL ? rt_codework_find_above (top, ".git") : NULL;
  if (g_file_test (file, G_FILE_TEST_EXISTS))
    read_layer (&(Layer){ self, folder, file, checkout }, entries);
}
