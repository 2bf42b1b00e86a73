/* Updates. A check keeps a newer version in .incoming/NAME, so Update installs exactly what the
 * owner was shown. */
#include "base/alarm.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "plugins/host/host.h"
#include "plugins/sources/source.h"
#include "process/environment.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define DAY_MS ((gint64) 24 * 60 * 60 * 1000)
#define FIRST_CHECK_MS (5 * 60 * 1000)

/* A check of several plugins, one after another. */
typedef struct
{
  GPtrArray *plugins;
  gboolean all;
  GString *errors;
  RtPlugin *plugin; /* These three are for the one being fetched. */
  JsonObject *origin;
  RtFetch *fetch;
} Check;

static void check_next (GTask *task);

static JsonObject *
get_origin (RtPlugin *self)
{
  return rt_json_object (rt_plugin_get_record (self), "origin");
}

static JsonObject *
get_incoming (RtPlugin *self)
{
  return rt_json_object (rt_plugin_get_record (self), "incoming");
}

gboolean
rt_plugin_is_incoming (RtPlugin *self, const RtManifest *manifest)
{
  return g_str_equal (manifest->name, self->name)
         && rt_json_string_is (get_incoming (self), "stamp", manifest->stamp);
}

gboolean
rt_plugin_gets_updates (RtPlugin *self)
{
  const RtSource *source = rt_sources_lookup (rt_json_string (get_origin (self), "kind"));

  return source != NULL && source->fetch_update != NULL
         && rt_json_string (get_origin (self), "location") != NULL;
}

const char *
rt_plugin_get_update_version (RtPlugin *self)
{
  const char *label = rt_json_string (get_incoming (self), "label");

  if (self->update == NULL)
    return NULL;
  return label != NULL ? label : self->update->version;
}

gboolean
rt_plugin_update_waits (RtPlugin *self)
{
  return self->update != NULL
         && rt_json_string_is (rt_plugin_get_record (self), "update", "waiting");
}

GStrv
rt_plugin_dup_update_changes (RtPlugin *self)
{
  g_autoptr (GStrvBuilder) changes = g_strv_builder_new ();
  g_auto (GStrv) old = rt_plugin_dup_allow_lines (self);
  g_auto (GStrv) new = self->update != NULL ? rt_plugin_dup_lines_of (self, self->update) : NULL;

  for (guint i = 0; new != NULL &&new[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *) old, new[i]))
      g_strv_builder_add (changes, new[i]);
  return g_strv_builder_end (changes);
}

static gboolean
save_state (RtPlugin *self, const char *state, GError **error)
{
  return rt_plugin_save (self, rt_json_build ("update", rt_json_of_string (state), NULL), error);
}

gboolean
rt_plugin_stay (RtPlugin *self, GError **error)
{
  g_autofree char *path = rt_plugins_incoming_path (self->name);

  if (!rt_plugin_check_listed (self, error) || !rt_plugins_discard (self->host, path, error))
    return FALSE;
  g_clear_pointer (&self->update, rt_manifest_unref);
  rt_plugin_save_later (self, rt_json_build ("update", rt_json_of_string (NULL), "incoming",
                                             rt_json_of_string (NULL), NULL));
  rt_plugin_changed (self);
  return TRUE;
}

gboolean
rt_plugin_switch_to_update (RtPlugin *self, GError **error)
{
  g_autofree char *path = rt_plugins_incoming_path (self->name);
  JsonObject *origin = rt_json_object (get_incoming (self), "origin");

  /* One step, so there is no moment without a whole version in place. */
  if (renameat2 (AT_FDCWD, path, AT_FDCWD, self->folder, RENAME_EXCHANGE) != 0)
    return rt_fail_errno (error, _ ("Cannot replace %s"), self->folder);
  if (origin != NULL)
    rt_plugin_save_later (self, rt_json_build ("origin", rt_json_of_object (origin), NULL));
  rt_plugin_renew (self, self->update);
  rt_plugin_log (self, _ ("Updated to %s"), rt_plugin_get_update_version (self));
  rt_plugins_watch (self->host, self->folder, &self->monitor);
  g_clear_pointer (&self->update, rt_manifest_unref);
  rt_plugin_commit (self);
  return rt_plugin_stay (self, error);
}

gboolean
rt_plugin_update (RtPlugin *self, GError **error)
{
  if (!rt_plugin_check_listed (self, error))
    return FALSE;
  if (self->update == NULL)
    return rt_fail (error, RT_ERROR_NOT_FOUND, _ ("%s is already at %s"), self->name,
                    self->manifest->version);

  /* One that is not allowed yet runs nothing, and goes on waiting in its new version. */
  if (rt_plugin_allows (self, self->update) || !rt_plugin_is_allowed (self))
    return rt_plugin_switch_to_update (self, error);
  if (!save_state (self, "waiting", error))
    return FALSE;
  rt_plugin_changed (self);
  return TRUE;
}

/* Whether `fetched` is the plugin that `manifest` was read from, which came from `origin`. */
static gboolean
is_same (const RtFetched *fetched, const RtManifest *manifest, JsonObject *origin)
{
  const char *revision = rt_json_string (fetched->origin, "revision");

  return revision != NULL ? rt_json_string_is (origin, "revision", revision)
                          : g_str_equal (fetched->manifest->version, manifest->version);
}

/* Only ratchet's own versions have an order. */
static gboolean
is_newer (RtPlugin *self, const RtFetched *fetched)
{
  if (fetched->manifest->is_foreign || rt_json_string (fetched->origin, "revision") != NULL)
    return !is_same (fetched, self->manifest, get_origin (self));
  return rt_version_is_higher (fetched->manifest->version, self->manifest->version);
}

/* Its version, with its revision where that alone tells it from the installed one. */
static char *
label_update (RtPlugin *self, const RtFetched *fetched)
{
  const char *version = fetched->manifest->version;
  const char *revision = rt_json_string (fetched->origin, "revision");

  if (revision != NULL && *version == '\0')
    return g_strndup (revision, RT_REVISION_SHOWN);
  if (revision != NULL && g_str_equal (version, self->manifest->version))
    return g_strdup_printf ("%s (%.*s)", version, RT_REVISION_SHOWN, revision);
  return g_strdup (version);
}

static JsonObject *
describe_incoming (RtPlugin *self, const RtFetched *fetched)
{
  g_autofree char *label = label_update (self, fetched);

  return rt_json_build ("origin", rt_json_take_object (rt_json_copy (fetched->origin)), "stamp",
                        rt_json_of_string (fetched->manifest->stamp), "label",
                        rt_json_of_string (label), NULL);
}

gboolean
rt_plugin_store_update (RtPlugin *self, const RtFetched *fetched, GError **error)
{
  g_autofree char *path = rt_plugins_incoming_path (self->name);

  if (!rt_plugin_stay (self, error)
      || !rt_plugin_save (self,
                          rt_json_build ("update", rt_json_of_string ("available"), "incoming",
                                         rt_json_take_object (describe_incoming (self, fetched)),
                                         NULL),
                          error))
    return FALSE;
  if (rename (fetched->folder, path) != 0)
    return rt_fail_errno (error, _ ("Cannot create %s"), path);
  self->update = rt_manifest_ref (fetched->manifest);
  rt_plugin_changed (self);
  return TRUE;
}

/* `fetched` is NULL if its source has nothing but the installed one. */
gboolean
rt_plugin_take_update (RtPlugin *self, const RtFetched *fetched, GError **error)
{
  RtManifest *found = fetched != NULL ? fetched->manifest : NULL;

  if (found != NULL && !g_str_equal (found->name, self->name))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Its link now holds another plugin, %s"),
                    found->name);
  if (found == NULL || !is_newer (self, fetched))
    return self->update == NULL || rt_plugin_stay (self, error);
  if (self->update != NULL
      && is_same (fetched, self->update, rt_json_object (get_incoming (self), "origin")))
    return TRUE;
  return rt_plugin_store_update (self, fetched, error);
}

/* Else a power cut soon after Update could leave empty files in the old version's place. */
static gboolean
wait_for_disk (RtFetch *fetch, GError **error)
{
  g_auto (RtFd) folder = -1;

  if (fetch->fetched->len == 0)
    return TRUE;
  folder = open (fetch->work, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return (folder >= 0 && syncfs (folder) == 0)
         || rt_fail_errno (error, _ ("Cannot save %s"), fetch->work);
}

static void
fetch_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Check *check = data;
  GError *error = NULL;

  if (rt_sources_lookup (rt_json_string (check->origin, "kind"))
          ->fetch_update (check->fetch, check->origin, &error)
      && wait_for_disk (check->fetch, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  Check *check = g_task_get_task_data (task);
  g_autoptr (RtPlugin) plugin = g_steal_pointer (&check->plugin);
  g_autoptr (GError) error = NULL;
  g_autofree char *cause = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error) && plugin->listed)
    rt_plugin_take_update (
        plugin, check->fetch->fetched->len > 0 ? check->fetch->fetched->pdata[0] : NULL, &error);
  if (error != NULL && !rt_error_is_cancelled (error))
    {
      cause = rt_text_summarize (error->message, 600);
      rt_plugin_log (plugin, _ ("Cannot check for an update: %s"), cause);
      g_string_append_printf (check->errors, "%s%s: %s", check->errors->len > 0 ? "\n" : "",
                              plugin->name, cause);
    }
  rt_plugins_discard (plugin->host, check->fetch->work, NULL);
  g_clear_pointer (&check->fetch, rt_fetch_free);
  g_clear_pointer (&check->origin, json_object_unref);
  check_next (task);
}

static void
finish_check (GTask *task)
{
  RtPlugins *self = g_task_get_source_object (task);
  Check *check = g_task_get_task_data (task);

  if (check->all && !self->stopped && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    {
      rt_records_save_later (self,
                             rt_json_build ("checkedAt", rt_json_of_int (rt_plugins_now ()), NULL));
      rt_plugins_plan_check (self);
      rt_plugins_changed (self);
    }
  if (check->errors->len > 0)
    g_task_return_new_error (task, RT_ERROR, RT_ERROR_FAILED, "%s", check->errors->str);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

/* A project's plugin is fetched only when the owner asks for that one, and not from its old source
 * while a new one waits for Allow. */
static gboolean
is_checked (const Check *check, RtPlugin *plugin)
{
  return rt_plugin_gets_updates (plugin) && !rt_snapshot_is_pending (plugin->update)
         && !(check->all && rt_snapshot_is_from_project (plugin->manifest));
}

static void
check_next (GTask *task)
{
  RtPlugins *self = g_task_get_source_object (task);
  GCancellable *cancellable = g_task_get_cancellable (task);
  Check *check = g_task_get_task_data (task);
  g_autofree char *work = rt_plugins_incoming_path (self->work_prefix);
  g_autoptr (GTask) fetching = NULL;

  while (check->plugins->len > 0 && !is_checked (check, check->plugins->pdata[0]))
    g_ptr_array_remove_index (check->plugins, 0);
  if (check->plugins->len == 0 || self->stopped || g_cancellable_is_cancelled (cancellable))
    {
      finish_check (task);
      return;
    }
  check->plugin = g_ptr_array_steal_index (check->plugins, 0);
  check->origin = rt_json_copy (get_origin (check->plugin));
  check->fetch = rt_fetch_new (work, cancellable);
  fetching = g_task_new (NULL, cancellable, fetched_cb, task);
  g_task_set_task_data (fetching, check, NULL);
  rt_environment_run_in_thread (fetching, fetch_thread);
}

static void
check_free (gpointer data)
{
  Check *check = data;

  g_ptr_array_unref (check->plugins);
  g_string_free (check->errors, TRUE);
  g_free (check);
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  check_next (task);
}

void
rt_plugins_check_async (RtPlugins *self, RtPlugin *plugin, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  Check *check = g_new0 (Check, 1);

  check->all = plugin == NULL;
  check->plugins = check->all ? rt_plugins_list_in_order (self)
                              : g_ptr_array_new_with_free_func (g_object_unref);
  check->errors = g_string_new (NULL);
  g_task_set_task_data (task, check, check_free);

  /* A refresh finds its changes, and with nothing seen also one that the owner had declined. */
  if (plugin != NULL
      && (rt_json_string_is (get_origin (plugin), "kind", rt_declared_source.kind)
          || rt_snapshot_is_from_project (plugin->manifest)))
    {
      g_ptr_array_add (check->plugins, g_object_ref (plugin));
      rt_plugin_save_later (plugin, rt_json_build ("seen", rt_json_of_string (NULL), NULL));
      rt_plugins_refresh_async (self, refreshed_cb, task);
      return;
    }
  if (plugin != NULL && rt_plugin_gets_updates (plugin))
    g_ptr_array_add (check->plugins, g_object_ref (plugin));
  else if (plugin != NULL)
    g_string_printf (
        check->errors,
        _ ("%s gets no updates: only plugins from a git link, a pack, a catalog or npm do"),
        plugin->name);
  check_next (task);
}

gboolean
rt_plugins_check_finish (RtPlugins *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

char *
rt_plugins_dup_checked_line (RtPlugins *self)
{
  gint64 checked = rt_json_int (rt_records_get (self), "checkedAt");
  g_autofree char *time = checked > 0 ? rt_plugins_format_time (checked) : NULL;

  return time != NULL ? g_strdup_printf (_ ("Checked %s"), time) : NULL;
}

gint64
rt_plugins_get_check_delay (gint64 now, gint64 started, gint64 checked)
{
  /* A time in the future was read from a clock that has been set back since. */
  gint64 due =
      MAX (started <= now ? started + FIRST_CHECK_MS : 0, checked <= now ? checked + DAY_MS : 0);

  return MAX (due - now, 0);
}

static gint64
get_check_delay (RtPlugins *self)
{
  return rt_plugins_get_check_delay (rt_plugins_now (), self->started,
                                     rt_json_int (rt_records_get (self), "checkedAt"));
}

static void
daily_cb (gpointer user_data)
{
  RtPlugins *self = user_data;

  self->check_id = 0;
  if (get_check_delay (self) > 0)
    rt_plugins_plan_check (self);
  else
    rt_plugins_check_async (self, NULL, NULL, NULL, NULL);
}

void
rt_plugins_plan_check (RtPlugins *self)
{
  g_clear_handle_id (&self->check_id, g_source_remove);
  for (guint i = 0; self->check_id == 0 && i < self->items->len; i++)
    if (rt_plugin_gets_updates (self->items->pdata[i]))
      self->check_id = rt_alarm_add (rt_plugins_now () + get_check_delay (self), daily_cb, self);
}
