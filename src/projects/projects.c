#include "projects/projects.h"

#include "base/error.h"
#include "base/object.h"
#include "base/store.h"
#include "claude/trust.h"
#include "projects/project-private.h"

#include <glib/gi18n.h>

#define FORMAT 1

struct _RtProjects
{
  GObject parent_instance;
  char *path;
  GPtrArray *items;
};

RT_DEFINE_ARRAY_MODEL (RtProjects, rt_projects, RT_TYPE_PROJECT)

static guint changed_signal;

RtProjects *
rt_projects_new (const char *path, GError **error)
{
  g_autoptr (JsonObject) root = rt_store_load (path, FORMAT, error);
  JsonArray *stored = rt_json_array (root, "projects");
  RtProjects *self;

  if (root == NULL)
    return NULL;
  self = g_object_new (RT_TYPE_PROJECTS, NULL);
  self->path = g_strdup (path);
  for (guint i = 0; i < rt_json_length (stored); i++)
    if (rt_json_string (rt_json_object_at (stored, i), "path") != NULL)
      g_ptr_array_add (self->items, rt_project_new (rt_json_object_at (stored, i)));
  return self;
}

/* Saves the list with `stored` in the place of `replaced`. Either may be NULL. */
static gboolean
save_with (RtProjects *self, RtProject *replaced, JsonObject *stored, GError **error)
{
  JsonArray *all = json_array_new ();
  g_autoptr (JsonObject) root = rt_json_build ("projects", rt_json_take_array (all), NULL);

  for (guint i = 0; i <= self->items->len; i++)
    {
      RtProject *project = i < self->items->len ? self->items->pdata[i] : NULL;

      if (project == replaced && stored != NULL)
        json_array_add_element (all, rt_json_of_object (stored));
      else if (project != replaced && project != NULL)
        json_array_add_element (all, rt_json_of_object (rt_project_get_stored (project)));
    }
  return rt_store_save (self->path, FORMAT, root, error);
}

RtProject *
rt_projects_lookup (RtProjects *self, const char *id)
{
  for (guint i = 0; i < self->items->len; i++)
    if (g_strcmp0 (rt_project_get_id (self->items->pdata[i]), id) == 0)
      return self->items->pdata[i];
  return NULL;
}

RtProject *
rt_projects_lookup_path (RtProjects *self, const char *path)
{
  g_autofree char *id = rt_project_id_for_path (path);

  return rt_projects_lookup (self, id);
}

RtProject *
rt_projects_ensure (RtProjects *self, const char *path, GError **error)
{
  RtProject *project = rt_projects_lookup_path (self, path);
  g_autoptr (JsonObject) stored = NULL;

  if (project != NULL)
    return project;
  stored = rt_json_build ("path", rt_json_of_string (path), NULL);
  if (!save_with (self, NULL, stored, error))
    return NULL;
  project = rt_project_new (stored);
  g_ptr_array_add (self->items, project);
  g_list_model_items_changed (G_LIST_MODEL (self), self->items->len - 1, 0, 1);
  return project;
}

gboolean
rt_projects_remove (RtProjects *self, RtProject *project, GError **error)
{
  g_autoptr (RtProject) removed = NULL;
  guint position;

  if (!g_ptr_array_find (self->items, project, &position))
    return TRUE;
  if (!save_with (self, project, NULL, error))
    return FALSE;
  removed = g_ptr_array_steal_index (self->items, position);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
  g_signal_emit (self, changed_signal, 0, removed);
  return TRUE;
}

static void
set_member (JsonObject *object, const char *key, JsonNode *value)
{
  if (value != NULL)
    json_object_set_member (object, key, json_node_copy (value));
  else
    json_object_remove_member (object, key);
}

gboolean
rt_projects_set_value (RtProjects *self, RtProject *project, const char *key, JsonNode *value,
                       GError **error)
{
  g_autoptr (JsonNode) taken = value;
  g_autoptr (JsonObject) changed = rt_json_copy (rt_project_get_stored (project));

  set_member (changed, key, taken);
  if (!save_with (self, project, changed, error))
    return FALSE;
  set_member (rt_project_get_stored (project), key, taken);
  g_signal_emit (self, changed_signal, 0, project);
  return TRUE;
}

/* Changes a value that is a set of strings. */
static gboolean
change_set (RtProjects *self, RtProject *project, const char *key, const char *const *added,
            const char *dropped, GError **error)
{
  g_auto (GStrv) old = rt_json_dup_strv (rt_json_array (rt_project_get_stored (project), key));
  JsonArray *members = json_array_new ();

  for (guint i = 0; old[i] != NULL; i++)
    if (g_strcmp0 (old[i], dropped) != 0)
      json_array_add_string_element (members, old[i]);
  for (guint i = 0; added != NULL && added[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *) old, added[i])
        && !g_strv_contains (added + i + 1, added[i]))
      json_array_add_string_element (members, added[i]);
  return rt_projects_set_value (self, project, key, rt_json_take_array (members), error);
}

gboolean
rt_projects_trust (RtProjects *self, RtProject *project, GPtrArray *items, GError **error)
{
  g_autofree const char **keys = g_new0 (const char *, items->len + 1);

  for (guint i = 0; i < items->len; i++)
    keys[i] = ((RtTrustItem *) items->pdata[i])->key;
  return change_set (self, project, "trusted", keys, NULL, error);
}

gboolean
rt_projects_add_rules (RtProjects *self, RtProject *project, const char *const *rules,
                       GError **error)
{
  return change_set (self, project, "rules", rules, NULL, error);
}

gboolean
rt_projects_drop_rule (RtProjects *self, RtProject *project, const char *rule, GError **error)
{
  g_auto (GStrv) rules = rt_project_dup_rules (project);

  if (!g_strv_contains ((const char *const *) rules, rule))
    return rt_fail (error, RT_ERROR_NOT_FOUND,
                    _ ("%s has no rule “%s”. “ratchet repo rules” lists them."),
                    rt_project_get_name (project), rule);
  return change_set (self, project, "rules", NULL, rule, error);
}

static void
rt_projects_finalize (GObject *object)
{
  RtProjects *self = RT_PROJECTS (object);

  g_free (self->path);
  g_ptr_array_unref (self->items);
  G_OBJECT_CLASS (rt_projects_parent_class)->finalize (object);
}

static void
rt_projects_class_init (RtProjectsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_projects_finalize;
  changed_signal = rt_signal_new ("project-changed", RT_TYPE_PROJECTS, RT_TYPE_PROJECT);
}

static void
rt_projects_init (RtProjects *self)
{
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
}
