/* Allow: what the owner is shown, and what that then permits. */
#include "base/clock.h"
#include "base/error.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

gboolean
rt_plugin_allows (RtPlugin *self, const RtManifest *manifest)
{
  JsonArray *stored = rt_json_array (rt_plugin_get_record (self), "allowed");
  g_auto (GStrv) allowed = rt_json_dup_strv (stored);

  /* A plugin that asks for nothing needs its Allow too. */
  return stored != NULL && manifest->format != NULL
         && !rt_consent_asks_for_more (manifest->consent, (const char *const *) allowed);
}

gboolean
rt_plugin_is_allowed (RtPlugin *self)
{
  return rt_plugin_allows (self, self->manifest);
}

gint64
rt_plugin_get_allowed_time (RtPlugin *self)
{
  return rt_json_int (rt_plugin_get_record (self), "allowedAt");
}

GStrv
rt_plugin_dup_lines_of (RtPlugin *self, const RtManifest *manifest)
{
  g_autoptr (GHashTable) values = rt_plugin_dup_shown_values (self, manifest);

  return rt_consent_dup_lines (manifest->consent, values);
}

GStrv
rt_plugin_dup_allow_lines (RtPlugin *self)
{
  return rt_plugin_dup_lines_of (self, self->manifest);
}

void
rt_review_free (RtReview *self)
{
  g_free (self->version);
  g_strfreev (self->lines);
  g_free (self->stamp);
  g_free (self);
}

static JsonNode *
list_keys (const RtManifest *manifest)
{
  return rt_json_take_strv (rt_consent_dup_keys (manifest->consent));
}

const RtManifest *
rt_plugin_get_reviewed (RtPlugin *self)
{
  return rt_plugin_update_waits (self) ? self->update : self->manifest;
}

RtReview *
rt_plugin_review (RtPlugin *self, GError **error)
{
  gboolean is_update = rt_plugin_update_waits (self);
  const RtManifest *manifest = rt_plugin_get_reviewed (self);
  g_autoptr (JsonObject) shown = NULL;
  RtReview *review;

  if (manifest->format == NULL)
    {
      rt_fail (error, RT_ERROR_INVALID, "%s: %s", self->name,
               (char *) manifest->problems->pdata[0]);
      return NULL;
    }
  review = g_new0 (RtReview, 1);
  review->version = g_strdup (manifest->version);
  review->lines = rt_plugin_dup_lines_of (self, manifest);
  review->has_code = manifest->has_code;
  review->is_update = is_update;
  shown = rt_json_build ("version", rt_json_of_string (review->version), "lines",
                         rt_json_of_strv ((const char *const *) review->lines), "keys",
                         list_keys (manifest), "hasCode", rt_json_of_bool (review->has_code),
                         "update", rt_json_of_bool (is_update), NULL);
  review->stamp = rt_json_digest (shown);
  return review;
}

static gboolean
save_allowed (RtPlugin *self, JsonNode *keys, GError **error)
{
  return rt_plugin_save (
      self, rt_json_build ("allowed", keys, "allowedAt", rt_json_of_int (rt_clock_now ()), NULL),
      error);
}

/* Both versions are allowed during the switch, so a crash in it leaves whichever is there running.
 */
static gboolean
allow_update (RtPlugin *self, GError **error)
{
  g_auto (GStrv) old = rt_json_dup_strv (rt_json_array (rt_plugin_get_record (self), "allowed"));
  JsonNode *both = list_keys (self->update);

  for (guint i = 0; old[i] != NULL; i++)
    json_array_add_string_element (json_node_get_array (both), old[i]);
  return save_allowed (self, both, error) && rt_plugin_switch_to_update (self, error)
         && save_allowed (self, list_keys (self->manifest), error);
}

static gboolean
check_review (RtPlugin *self, const char *stamp, GError **error)
{
  g_autoptr (RtReview) review =
      rt_plugin_check_listed (self, error) ? rt_plugin_review (self, error) : NULL;

  if (review == NULL)
    return FALSE;
  if (g_strcmp0 (review->stamp, stamp) != 0)
    return rt_fail (
        error, RT_ERROR_REFUSED,
        _ ("%s has changed since you reviewed it, so nothing was allowed. Review it again."),
        self->name);
  return TRUE;
}

/* `download` is what a pending snapshot stood for, or NULL. */
static gboolean
allow (RtPlugin *self, const RtFetched *download, GError **error)
{
  gboolean is_update = rt_plugin_update_waits (self);

  if (download != NULL && !rt_plugin_store_update (self, download, error))
    return FALSE;
  if (is_update)
    return allow_update (self, error);
  if (download != NULL && !rt_plugin_switch_to_update (self, error))
    return FALSE;
  if (!save_allowed (self, list_keys (self->manifest), error)
      || !rt_plugin_set_on (self, TRUE, error))
    return FALSE;
  rt_plugin_commit (self);
  return TRUE;
}

static void
downloaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  RtPlugin *self = g_task_get_source_object (task);
  GError *error = NULL;
  const RtFetched *download = rt_download_finish (self, result, &error);

  if (download != NULL && check_review (self, g_task_get_task_data (task), &error))
    allow (self, download, &error);
  rt_task_return (task, error);
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  RtPlugin *self = g_task_get_source_object (task);
  GError *error = NULL;

  if (check_review (self, g_task_get_task_data (task), &error))
    {
      if (!rt_snapshot_is_pending (rt_plugin_get_reviewed (self)))
        allow (self, NULL, &error);
      else if (rt_download_start (self, downloaded_cb, task, &error))
        return;
    }
  rt_task_return (task, error);
  g_object_unref (task);
}

void
rt_plugin_allow_async (RtPlugin *self, const char *stamp, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  g_task_set_task_data (task, g_strdup (stamp), g_free);
  rt_plugins_refresh_async (self->host, refreshed_cb, task);
}

gboolean
rt_plugin_allow_finish (RtPlugin *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

char *
rt_plugin_dup_allowed_line (RtPlugin *self)
{
  g_autoptr (GDateTime) time = NULL;

  if (!rt_plugin_is_allowed (self))
    return g_strdup (_ ("Not allowed yet"));
  time = g_date_time_new_from_unix_local (rt_plugin_get_allowed_time (self) / 1000);
  return time != NULL ? g_date_time_format (time, _ ("Allowed on %-d %B %Y")) : g_strdup ("");
}
