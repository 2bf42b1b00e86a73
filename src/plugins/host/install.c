/* Adding and removing. A plugin is put together in .incoming, and arrives by one rename. */
#include "base/error.h"
#include "base/paths.h"
#include "plugins/host/host.h"
#include "plugins/sources/source.h"
#include "process/environment.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct
{
  char *kind;
  char *source;
  char *cwd;
  RtFetch *fetch;
  RtAddProgressFunc progress; /* NULL once it is over. */
  gpointer user_data;
} Adding;

typedef struct
{
  GTask *task;
  char *text;
} Report;

static void
adding_free (gpointer data)
{
  Adding *adding = data;

  g_free (adding->kind);
  g_free (adding->source);
  g_free (adding->cwd);
  rt_fetch_free (adding->fetch);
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

static gboolean
report_cb (gpointer data)
{
  g_autofree Report *report = data;
  g_autoptr (GTask) task = report->task;
  g_autofree char *text = report->text;
  Adding *adding = g_task_get_task_data (task);

  if (adding->progress != NULL && !g_cancellable_is_cancelled (adding->fetch->cancellable))
    adding->progress (text, adding->user_data);
  return G_SOURCE_REMOVE;
}

static void
forward_progress (const char *text, gpointer task)
{
  Report report = { g_object_ref (task), g_strdup (text) };

  g_idle_add_full (G_PRIORITY_DEFAULT, report_cb, g_memdup2 (&report, sizeof report), NULL);
}

static void
fetch_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Adding *adding = data;
  GError *error = NULL;

  if (rt_sources_fetch (adding->fetch, adding->kind, adding->source, adding->cwd, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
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

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtPlugins *self = RT_PLUGINS (source);
  g_autoptr (GTask) task = user_data;
  Adding *adding = g_task_get_task_data (task);
  GError *error = NULL;
  RtAdded *added = NULL;

  adding->progress = NULL;
  if (g_task_propagate_boolean (G_TASK (result), &error) && self->stopped)
    rt_fail (&error, RT_ERROR_FAILED, _ ("ratchet is stopping"));
  if (error == NULL)
    added = rt_plugins_install (self, adding->fetch, &error);
  rt_plugins_discard (self, adding->fetch->work, NULL);
  if (added != NULL)
    g_task_return_pointer (task, added, (GDestroyNotify) rt_added_free);
  else
    g_task_return_error (task, error);
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  Adding *adding = g_task_get_task_data (task);
  g_autoptr (GTask) fetching =
      g_task_new (g_task_get_source_object (task), adding->fetch->cancellable, fetched_cb, task);

  g_task_set_task_data (fetching, adding, NULL);
  rt_environment_run_in_thread (fetching, fetch_thread);
}

void
rt_plugins_add_async (RtPlugins *self, const RtAddRequest *request, RtAddProgressFunc progress,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  g_autofree char *work = rt_plugins_incoming_path (self->work_prefix);
  Adding adding = { g_strdup (request->kind),
                    g_strdup (request->source),
                    g_strdup (request->cwd),
                    rt_fetch_new (work, cancellable),
                    progress,
                    user_data };

  adding.fetch->progress = forward_progress;
  adding.fetch->user_data = task;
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
  removed = rt_plugins_discard (self, data, error) && rt_plugins_discard (self, update, error)
            && rt_records_replace (self, plugin->name, NULL, error);
  rt_plugins_rank_new (self);
  rt_plugins_find_clashes (self);
  rt_plugins_plan_check (self);
  rt_plugins_changed (self);
  return removed;
}
