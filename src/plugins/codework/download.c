/* A project's settings cannot make this PC contact a host. What they name is listed as a pending
 * snapshot, which is never allowed itself: its Allow downloads the real one, and goes to that. */
#include "base/error.h"
#include "base/text.h"
#include "plugins/codework/private.h"
#include "process/environment.h"

#include <glib/gi18n.h>

typedef struct
{
  char *digest; /* Of the pending snapshot. */
  JsonObject *origin;
  RtFetch *fetch;
} Download;

static void
download_free (gpointer data)
{
  Download *download = data;

  g_free (download->digest);
  json_object_unref (download->origin);
  g_free (download);
}

gboolean
rt_snapshot_is_pending (const RtManifest *manifest)
{
  return manifest != NULL && rt_json_bool (manifest->snapshot, "pending");
}

gboolean
rt_snapshot_is_from_project (const RtManifest *manifest)
{
  return rt_json_string (rt_declared_get (manifest), "project") != NULL;
}

char *
rt_download_dup_status (RtPlugin *plugin)
{
  const RtManifest *manifest = rt_plugin_get_reviewed (plugin);
  JsonObject *failure = rt_json_object (rt_plugin_get_record (plugin), "failedDownload");

  if (plugin->downloading)
    return g_strdup (_ ("Downloading…"));
  if (!rt_snapshot_is_pending (manifest)
      || !rt_json_string_is (failure, "digest", rt_json_string (manifest->snapshot, "digest")))
    return NULL;
  return g_strdup_printf (_ ("Download failed, Allow tries again: %s"),
                          rt_json_string (failure, "error"));
}

static void
fetch_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Download *download = data;
  GError *error = NULL;

  /* Local code was reviewed by its digest, and is read again here. */
  if (rt_codework_fetch_origin (download->fetch, download->origin, &error)
      && rt_json_string_is (download->origin, "kind", rt_declared_source.kind)
      && !rt_json_string_is (((RtFetched *) download->fetch->fetched->pdata[0])->origin, "revision",
                             download->digest))
    rt_fail (&error, RT_ERROR_REFUSED, _ ("Its code has changed since you reviewed it"));
  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
save_failure (RtPlugin *plugin, const char *digest, const GError *error)
{
  g_autofree char *cause = rt_text_summarize (error->message, 300);

  rt_plugin_log (plugin, _ ("Cannot download it: %s"), error->message);
  rt_plugin_save_later (
      plugin,
      rt_json_build ("failedDownload",
                     rt_json_take_object (rt_json_build ("digest", rt_json_of_string (digest),
                                                         "error", rt_json_of_string (cause), NULL)),
                     NULL));
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtPlugin *plugin = RT_PLUGIN (source);
  g_autoptr (GTask) task = user_data;
  Download *download = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;

  plugin->downloading = FALSE;
  if (g_task_propagate_boolean (G_TASK (result), &error))
    g_task_return_pointer (task, download->fetch, (GDestroyNotify) rt_fetch_free);
  else
    {
      if (plugin->listed && !rt_error_is_cancelled (error))
        save_failure (plugin, download->digest, error);
      rt_plugins_discard (plugin->host, download->fetch->work, NULL);
      rt_fetch_free (download->fetch);
      g_task_return_error (task, error);
    }
  rt_plugin_changed (plugin);
  plugin->host->chores--;
}

void
rt_download_async (RtPlugin *plugin, GAsyncReadyCallback callback, gpointer user_data)
{
  GCancellable *cancellable = plugin->host->codework->cancellable;
  JsonObject *record = rt_plugin_get_record (plugin);
  JsonObject *origin = rt_json_object (
      rt_plugin_update_waits (plugin) ? rt_json_object (record, "incoming") : record, "origin");
  g_autofree char *work = rt_plugins_incoming_path (plugin->host->work_prefix);
  g_autoptr (GTask) fetching = NULL;
  Download *download;

  if (plugin->downloading || rt_json_string (origin, "location") == NULL)
    {
      g_task_report_new_error (plugin, callback, user_data, NULL, RT_ERROR, RT_ERROR_REFUSED,
                               plugin->downloading ? _ ("%s is being downloaded already")
                                                   : _ ("%s has lost its source. Remove it."),
                               plugin->name);
      return;
    }
  download = g_new0 (Download, 1);
  download->digest =
      g_strdup (rt_json_string (rt_plugin_get_reviewed (plugin)->snapshot, "digest"));
  download->origin = rt_json_copy (origin);
  download->fetch = rt_fetch_new (work, cancellable);
  json_object_remove_member (download->origin, "offline");
  fetching =
      g_task_new (plugin, cancellable, fetched_cb, g_task_new (plugin, NULL, callback, user_data));
  g_task_set_task_data (fetching, download, download_free);
  plugin->downloading = TRUE;
  plugin->host->chores++;
  rt_plugin_save_later (plugin, rt_json_build ("failedDownload", rt_json_of_string (NULL), NULL));
  rt_plugin_changed (plugin);
  rt_environment_run_in_thread (fetching, fetch_thread);
}

RtFetch *
rt_download_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
