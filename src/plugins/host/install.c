/* Adding and removing. A plugin is put together in .incoming, and arrives by one rename. */
#include "base/error.h"
#include "base/paths.h"
#include "plugins/host/host.h"
#include "plugins/sources/source.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct
{
  JsonObject *request;
  RtAddProgressFunc progress;
  gpointer user_data;
} Adding;

static void
adding_free (gpointer data)
{
  Adding *adding = data;

  json_object_unref (adding->request);
  g_free (adding);
}

void
rt_added_free (RtAdded *self)
{
  g_ptr_array_unref (self->plugins);
  g_ptr_array_unref (self->errors);
  g_free (self);
}

GPtrArray *
rt_plugins_list_suggested (RtPlugins *self)
{
  GPtrArray *manifests = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_manifest_unref);

  if (self->suggested == NULL)
    self->suggested = rt_suggested_read ();
  for (guint i = 0; i < self->suggested->len; i++)
    {
      RtManifest *manifest = self->suggested->pdata[i];

      if (rt_plugins_lookup (self, manifest->name) == NULL)
        g_ptr_array_add (manifests, rt_manifest_ref (manifest));
    }
  return manifests;
}

/* The record comes first, so that no folder ever arrives under an earlier plugin's Allow. */
static RtPlugin *
install (RtPlugins *self, const RtFetched *fetched, GError **error)
{
  const char *name = fetched->manifest->name;
  g_autoptr (RtPlugin) plugin = rt_plugin_new (self, fetched->manifest);

  if (rt_plugins_lookup (self, name) != NULL || g_file_test (plugin->folder, G_FILE_TEST_EXISTS))
    {
      rt_fail (error, RT_ERROR_REFUSED,
               _ ("%s is already installed. Remove it first to add it again."), name);
      return NULL;
    }
  rt_plugin_forget_secrets (plugin);
  if (!rt_records_replace (
          self, name,
          rt_json_build ("origin", rt_json_take_object (rt_json_copy (fetched->origin)), NULL),
          error))
    return NULL;
  self->moves++;
  if (rename (fetched->folder, plugin->folder) == 0)
    return g_steal_pointer (&plugin);
  rt_fail_errno (error, _ ("Cannot create %s"), plugin->folder);
  return NULL;
}

RtAdded *
rt_plugins_install (RtPlugins *self, RtFetch *fetch, GError **error)
{
  g_autoptr (RtAdded) added = g_new0 (RtAdded, 1);
  g_autofree char *errors = NULL;

  added->plugins = g_ptr_array_new_with_free_func (g_object_unref);
  added->errors = g_ptr_array_ref (fetch->errors);
  for (guint i = 0; i < fetch->fetched->len; i++)
    {
      g_autoptr (GError) cause = NULL;
      RtPlugin *plugin = install (self, fetch->fetched->pdata[i], &cause);

      if (plugin != NULL)
        g_ptr_array_add (added->plugins, plugin);
      else
        g_ptr_array_add (added->errors, g_strdup (cause->message));
    }
  if (added->plugins->len == 0)
    {
      errors = g_strjoinv ("\n", (GStrv) added->errors->pdata);
      rt_fail (error, RT_ERROR_FAILED, "%s", errors);
      return NULL;
    }
  rt_plugins_insert (self, added->plugins);
  rt_plugins_changed (self);
  return g_steal_pointer (&added);
}

static gboolean
fetch_requested (RtFetch *fetch, JsonObject *request, GError **error)
{
  return rt_sources_fetch (fetch, rt_json_string (request, "kind"),
                           rt_json_string (request, "source"), rt_json_string (request, "cwd"),
                           error);
}

static void
progress_cb (const char *text, gpointer task)
{
  Adding *adding = g_task_get_task_data (task);

  if (adding->progress != NULL)
    adding->progress (text, adding->user_data);
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtPlugins *self = RT_PLUGINS (source);
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;
  RtFetch *fetch = rt_plugins_fetch_finish (self, result, &error);
  RtAdded *added = fetch != NULL ? rt_plugins_install (self, fetch, &error) : NULL;

  if (added != NULL)
    g_task_return_pointer (task, added, (GDestroyNotify) rt_added_free);
  else
    g_task_return_error (task, error);
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  Adding *adding = g_task_get_task_data (task);

  rt_plugins_fetch_async (RT_PLUGINS (source), fetch_requested, adding->request, progress_cb,
                          g_task_get_cancellable (task), fetched_cb, task);
}

void
rt_plugins_add_async (RtPlugins *self, const RtAddRequest *request, RtAddProgressFunc progress,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  Adding adding = { json_object_new (), progress, user_data };

  /* Paths may be any bytes, which rt_json_of_string() would replace. */
  json_object_set_string_member (adding.request, "kind", request->kind);
  json_object_set_string_member (adding.request, "source", request->source);
  json_object_set_string_member (adding.request, "cwd", request->cwd);
  g_task_set_task_data (task, g_memdup2 (&adding, sizeof adding), adding_free);
  rt_plugins_refresh_async (self, refreshed_cb, task);
}

RtAdded *
rt_plugins_add_finish (RtPlugins *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
rt_plugins_remove (RtPlugins *self, RtPlugin *plugin, GError **error)
{
  g_autoptr (RtPlugin) held = g_object_ref (plugin);
  g_autofree char *data = rt_home_path ("plugin-data", plugin->name, NULL);
  g_autofree char *update = rt_plugins_incoming_path (plugin->name);
  gboolean removed;

  if (!rt_plugin_check_listed (plugin, error) || !rt_plugins_discard (self, plugin->folder, error))
    return FALSE;
  rt_plugins_drop (self, plugin);
  rt_plugin_forget_secrets (plugin);
  rt_asks_drop (self->services.asks, plugin->name);
  removed = rt_plugins_discard (self, data, error) && rt_plugins_discard (self, update, error);
  rt_records_forget (self, plugin->name);
  rt_plugins_rank_new (self);
  rt_plugins_find_clashes (self);
  rt_plugins_plan_check (self);
  rt_plugins_changed (self);
  return removed;
}
