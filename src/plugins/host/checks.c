/* Looking for updates: when the owner asks, and once a day. */
#include "base/alarm.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "plugins/host/host.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define DAY_MS ((gint64) 24 * 60 * 60 * 1000)
#define FIRST_CHECK_MS (5 * 60 * 1000)

/* A check of several plugins, one after another. */
typedef struct
{
  GPtrArray *plugins; /* The first is being fetched. */
  gboolean all;
  GString *errors;
} Check;

static void check_next (GTask *task);

gboolean
rt_plugin_gets_updates (RtPlugin *self)
{
  const RtSource *source = rt_sources_lookup (rt_json_string (rt_plugin_get_origin (self), "kind"));

  return source != NULL && source->fetch_update != NULL
         && rt_json_string (rt_plugin_get_origin (self), "location") != NULL;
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

static gboolean
fetch_update (RtFetch *fetch, JsonObject *origin, GError **error)
{
  return rt_sources_lookup (rt_json_string (origin, "kind"))->fetch_update (fetch, origin, error)
         && wait_for_disk (fetch, error);
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  Check *check = g_task_get_task_data (task);
  g_autoptr (RtPlugin) plugin = g_ptr_array_steal_index (check->plugins, 0);
  g_autoptr (GError) error = NULL;
  RtFetch *fetch = rt_plugins_fetch_finish (plugin->host, result, &error);

  if (fetch != NULL && plugin->listed)
    rt_plugin_take_update (plugin, rt_fetch_get_last (fetch), &error);
  if (error != NULL && !rt_error_is_cancelled (error))
    {
      g_autofree char *cause = rt_text_summarize (error->message, 600);
      g_autofree char *line = g_strconcat (plugin->name, ": ", cause, NULL);

      rt_plugin_log (plugin, _ ("Cannot check for an update: %s"), cause);
      rt_text_append_item (check->errors, "\n", line);
    }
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
                             rt_json_build ("checkedAt", rt_json_of_int (rt_clock_now ()), NULL));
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

  while (check->plugins->len > 0 && !is_checked (check, check->plugins->pdata[0]))
    g_ptr_array_remove_index (check->plugins, 0);
  if (check->plugins->len == 0 || self->stopped || g_cancellable_is_cancelled (cancellable))
    finish_check (task);
  else
    rt_plugins_fetch_async (self, fetch_update, rt_plugin_get_origin (check->plugins->pdata[0]),
                            NULL, cancellable, fetched_cb, task);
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
      && (rt_json_string_is (rt_plugin_get_origin (plugin), "kind", rt_declared_source.kind)
          || rt_snapshot_is_from_project (plugin->manifest)))
    {
      g_ptr_array_add (check->plugins, g_object_ref (plugin));
      rt_plugin_save_later (plugin, rt_json_build ("seen", rt_json_null (), NULL));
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
  return rt_plugins_get_check_delay (rt_clock_now (), self->started,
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
      self->check_id = rt_alarm_add (rt_clock_now () + get_check_delay (self), daily_cb, self);
}
