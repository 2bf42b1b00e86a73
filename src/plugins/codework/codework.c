#include "base/error.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "plugins/codework/private.h"
#include "plugins/model/tree.h"
#include "process/environment.h"

#include <glib/gi18n.h>

static char *
find_installed (GError **error)
{
  g_autofree char *installed = rt_data_path ("codework");

  if (rt_tree_has (installed, "main.js"))
    return g_steal_pointer (&installed);
  rt_fail (error, RT_ERROR_SETUP,
           _ ("this ratchet was built without CodeWork: build it with -Dcodework=enabled"));
  return NULL;
}

char *
rt_codework_find_file (const char *name, GError **error)
{
  g_autofree char *installed = find_installed (error);
  g_autofree char *exported = installed != NULL ? rt_sandbox_export (installed) : NULL;

  return exported != NULL ? g_build_filename (exported, name, NULL) : NULL;
}

char *
rt_codework_find_node (GError **error)
{
  g_autofree char *installed = find_installed (error);
  char *node = installed != NULL ? rt_environment_find_program ("node") : NULL;

  if (installed != NULL && node == NULL)
    rt_fail (error, RT_ERROR_SETUP, _ ("it needs Node, which is not installed"));
  return node;
}

static void
add_place (GPtrArray *places, RtProject *project, const char *folder)
{
  g_ptr_array_add (places, rt_codework_place_new (folder, rt_project_get_id (project),
                                                  rt_project_get_path (project),
                                                  rt_project_get_name (project)));
}

void
rt_codework_refresh_async (RtCodework *self, GAsyncReadyCallback callback, gpointer user_data)
{
  RtProjects *projects = self->plugins->services.projects;
  GPtrArray *places = g_ptr_array_new_with_free_func (rt_codework_place_free);

  g_ptr_array_add (places, rt_codework_place_new (NULL, NULL, NULL, NULL));
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (projects)); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (G_LIST_MODEL (projects), i);

      add_place (places, project, rt_project_get_path (project));
    }

  /* A plugin may have been found in a worktree or a subfolder. */
  for (guint i = 0; i < self->plugins->items->len; i++)
    {
      JsonObject *origin = rt_plugin_get_origin (self->plugins->items->pdata[i]);
      const char *id = rt_json_string (rt_json_object (origin, "declared"), "project");
      const char *folder = rt_json_string (origin, "folder");
      RtProject *project = id != NULL ? rt_projects_lookup (projects, id) : NULL;

      if (project != NULL && folder != NULL && !g_str_equal (folder, rt_project_get_path (project)))
        add_place (places, project, folder);
    }
  rt_declared_survey_async (self, places, FALSE, callback, user_data);
}

static void
projects_changed_cb (RtPlugins *plugins)
{
  rt_plugins_refresh_async (plugins, NULL, NULL);
}

static void
agent_changed_cb (RtPlugins *plugins, RtAgent *agent)
{
  if (!rt_agent_is_live (agent))
    g_hash_table_remove (plugins->codework->hosts, rt_agent_get_id (agent));
}

static void
agents_loaded_cb (RtPlugins *plugins)
{
  GListModel *agents = G_LIST_MODEL (plugins->services.agents);

  for (guint i = 0; i < g_list_model_get_n_items (agents) && !plugins->stopped; i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (agents, i);

      if (rt_agent_is_live (agent) && !rt_agent_is_archived (agent))
        rt_codework_host_rejoin (plugins->codework, agent);
    }
}

RtCodework *
rt_codework_new (RtPlugins *plugins)
{
  RtCodework *self = g_new0 (RtCodework, 1);

  self->plugins = plugins;
  self->cancellable = g_cancellable_new ();
  self->fetching = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->failures =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) json_object_unref);
  self->surveys = g_ptr_array_new_with_free_func (g_object_unref);
  self->hosts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify) rt_codework_host_free);
  rt_agents_add_launch_step (plugins->services.agents, rt_codework_launch_step, self);
  g_signal_connect_object (plugins->services.projects, "items-changed",
                           G_CALLBACK (projects_changed_cb), plugins, G_CONNECT_SWAPPED);
  g_signal_connect_object (plugins->services.agents, "agent-changed", G_CALLBACK (agent_changed_cb),
                           plugins, G_CONNECT_SWAPPED);
  g_signal_connect_object (plugins->services.agents, "loaded", G_CALLBACK (agents_loaded_cb),
                           plugins, G_CONNECT_SWAPPED);
  return self;
}

/* The hosts of live agents stay, as their keepers hold them. */
void
rt_codework_stop (RtCodework *self)
{
  g_cancellable_cancel (self->cancellable);
  g_hash_table_remove_all (self->hosts);
}

void
rt_codework_free (RtCodework *self)
{
  g_object_unref (self->cancellable);
  g_hash_table_unref (self->fetching);
  g_hash_table_unref (self->failures);
  g_ptr_array_unref (self->surveys);
  g_hash_table_unref (self->hosts);
  g_free (self);
}
