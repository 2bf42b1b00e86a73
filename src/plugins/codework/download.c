/* A project's settings cannot make this PC contact a host. What they name is listed as a pending
 * snapshot, which is never allowed itself: its Allow downloads the real one, and goes to that. */
#include "base/error.h"
#include "base/text.h"
#include "plugins/codework/private.h"

#include <glib/gi18n.h>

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

  if (plugin->downloading != NULL)
    return g_strdup (_ ("Downloading…"));
  if (!rt_snapshot_is_pending (manifest)
      || !rt_json_string_is (failure, "digest", rt_json_string (manifest->snapshot, "digest")))
    return NULL;
  return g_strdup_printf (_ ("Download failed, Allow tries again: %s"),
                          rt_json_string (failure, "error"));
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

gboolean
rt_download_start (RtPlugin *plugin, GAsyncReadyCallback callback, gpointer user_data,
                   GError **error)
{
  JsonObject *record = rt_plugin_get_record (plugin);
  g_autoptr (JsonObject) origin = rt_json_copy (rt_json_object (
      rt_plugin_update_waits (plugin) ? rt_json_object (record, "incoming") : record, "origin"));

  if (plugin->downloading != NULL)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("%s is being downloaded already"), plugin->name);
  if (rt_json_string (origin, "location") == NULL)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("%s has lost its source. Remove it."),
                    plugin->name);

  json_object_remove_member (origin, "offline");
  plugin->downloading =
      g_strdup (rt_json_string (rt_plugin_get_reviewed (plugin)->snapshot, "digest"));
  plugin->host->chores++;
  rt_plugin_save_later (plugin, rt_json_build ("failedDownload", rt_json_null (), NULL));
  rt_plugin_changed (plugin);
  rt_plugins_fetch_async (plugin->host, rt_codework_fetch_origin, origin, NULL,
                          plugin->host->codework->cancellable, callback, user_data);
  return TRUE;
}

/* Local code was reviewed by its digest, and has been read again since. */
static gboolean
check_unchanged (const RtFetched *fetched, const char *digest, GError **error)
{
  return !rt_json_string_is (fetched->origin, "kind", rt_declared_source.kind)
         || rt_json_string_is (fetched->origin, "revision", digest)
         || rt_fail (error, RT_ERROR_REFUSED, _ ("Its code has changed since you reviewed it"));
}

const RtFetched *
rt_download_finish (RtPlugin *plugin, GAsyncResult *result, GError **error)
{
  g_autofree char *digest = g_steal_pointer (&plugin->downloading);
  GError *cause = NULL;
  RtFetch *fetch = rt_plugins_fetch_finish (plugin->host, result, &cause);
  gboolean is_good = fetch != NULL && check_unchanged (rt_fetch_get_last (fetch), digest, &cause);

  plugin->host->chores--;
  if (!is_good && plugin->listed && !rt_error_is_cancelled (cause))
    save_failure (plugin, digest, cause);
  rt_plugin_changed (plugin);

  if (is_good)
    return rt_fetch_get_last (fetch);
  g_propagate_error (error, cause);
  return NULL;
}
