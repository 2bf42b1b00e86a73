#include "base/clock.h"
#include "base/error.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/text.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

RT_DEFINE_ARRAY_MODEL (RtPlugins, rt_plugins, RT_TYPE_PLUGIN)

static guint changed_signal;

void
rt_plugins_changed (RtPlugins *self)
{
  g_signal_emit (self, changed_signal, 0);
}

/* Where `name` is, or would go. */
static guint
find_position (RtPlugins *self, const char *name)
{
  guint low = 0;
  guint high = self->items->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (strcmp (((RtPlugin *) self->items->pdata[middle])->name, name) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

RtPlugin *
rt_plugins_lookup (RtPlugins *self, const char *name)
{
  guint position = find_position (self, name);
  RtPlugin *plugin = position < self->items->len ? self->items->pdata[position] : NULL;

  return plugin != NULL && g_str_equal (plugin->name, name) ? plugin : NULL;
}

RtPlugin *
rt_plugins_find (RtPlugins *self, const char *name, GError **error)
{
  RtPlugin *plugin = rt_plugins_lookup (self, name);

  if (plugin == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             _ ("No plugin “%s” is installed. “ratchet plugin list” shows those that are."), name);
  return plugin;
}

void
rt_plugins_insert (RtPlugins *self, GPtrArray *plugins)
{
  gboolean was_empty = self->items->len == 0;

  for (guint i = 0; i < plugins->len; i++)
    {
      RtPlugin *plugin = plugins->pdata[i];
      guint position = find_position (self, plugin->name);

      rt_plugins_watch (self, plugin->folder, &plugin->monitor);
      rt_plugin_sync (plugin);
      plugin->listed = TRUE;
      g_ptr_array_insert (self->items, (int) position, g_object_ref (plugin));
      if (!was_empty)
        g_list_model_items_changed (G_LIST_MODEL (self), position, 0, 1);
    }
  rt_plugins_rank_new (self);
  if (was_empty)
    g_list_model_items_changed (G_LIST_MODEL (self), 0, 0, plugins->len);
  rt_plugins_plan_check (self);
}

void
rt_plugins_drop (RtPlugins *self, RtPlugin *plugin)
{
  guint position = find_position (self, plugin->name);
  g_autoptr (RtPlugin) held = g_ptr_array_steal_index (self->items, position);

  plugin->listed = FALSE;
  rt_plugins_unwatch (&plugin->monitor);
  rt_plugin_stop (plugin);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
}

guint
rt_plugins_count (RtPlugins *self, RtPluginGroup group)
{
  guint count = 0;

  for (guint i = 0; i < self->items->len; i++)
    count += rt_plugin_get_group (self->items->pdata[i]) == group;
  return count;
}

gboolean
rt_plugins_is_loaded (RtPlugins *self)
{
  return self->loaded;
}

RtAsks *
rt_plugins_get_asks (RtPlugins *self)
{
  return self->services.asks;
}

char *
rt_plugins_dup_guide_path (void)
{
  return rt_data_path ("plugins/GUIDE.md");
}

static void
surveyed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  g_task_return_boolean (task, TRUE);
}

static void
scanned_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  rt_codework_refresh_async (RT_PLUGINS (g_task_get_source_object (task))->codework, surveyed_cb,
                             task);
}

void
rt_plugins_refresh_async (RtPlugins *self, GAsyncReadyCallback callback, gpointer user_data)
{
  rt_plugins_scan_async (self, scanned_cb, g_task_new (self, NULL, callback, user_data));
}

static void
agent_changed_cb (RtPlugins *self, RtAgent *agent)
{
  if (self->copies_linger && !rt_agent_is_live (agent))
    rt_plugins_sweep_copies (self);
}

static void
hold_events_cb (JsonObject *installed, const char *name, JsonNode *node, gpointer self)
{
  JsonObject *record = rt_json_object (installed, name);
  g_auto (GStrv) allowed = rt_json_dup_strv (rt_json_array (record, "allowed"));

  if (rt_json_bool (record, "on") && g_strv_contains ((const char *const *) allowed, "events"))
    rt_plugins_hold_events (self, name);
}

RtPlugins *
rt_plugins_new (RtSettings *settings, RtBus *bus, RtProjects *projects, RtAgents *agents,
                GError **error)
{
  RtAsks *asks = rt_asks_new (bus, agents, error);
  RtPlugins *self;
  JsonObject *installed;

  if (asks == NULL)
    return NULL;
  self = g_object_new (RT_TYPE_PLUGINS, NULL);
  self->services =
      (RtServices){ g_object_ref (settings), g_object_ref (bus),  g_object_ref (projects),
                    g_object_ref (agents),   rt_alerts_new (bus), asks };
  installed = rt_json_object (rt_records_get (self), "installed");
  if (installed != NULL)
    json_object_foreach_member (installed, hold_events_cb, self);
  rt_agents_add_launch_step (agents, rt_plugins_launch_step, self);
  self->codework = rt_codework_new (self);
  g_signal_connect_object (agents, "agent-changed", G_CALLBACK (agent_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "loaded", G_CALLBACK (rt_plugins_sweep_copies), self,
                           G_CONNECT_SWAPPED);
  rt_plugins_refresh_async (self, NULL, NULL);
  return self;
}

static gboolean
is_busy (RtPlugins *self)
{
  for (guint i = 0; i < self->items->len; i++)
    {
      GPtrArray *parts = ((RtPlugin *) self->items->pdata[i])->parts;

      for (guint j = 0; parts != NULL && j < parts->len; j++)
        {
          RtPartClass *class = RT_PART_GET_CLASS (parts->pdata[j]);

          if (class->is_busy != NULL && class->is_busy (parts->pdata[j]))
            return TRUE;
        }
    }
  return self->scanning || !self->loaded || self->chores > 0;
}

static gboolean
give_up_cb (gpointer timeout_id)
{
  *(guint *) timeout_id = 0;
  return G_SOURCE_REMOVE;
}

void
rt_plugins_shutdown (RtPlugins *self)
{
  guint timeout_id = g_timeout_add (RT_PLUGIN_CALL_MS, give_up_cb, &timeout_id);

  while (timeout_id != 0 && is_busy (self))
    g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&timeout_id, g_source_remove);
  self->stopped = TRUE;
  rt_codework_stop (self->codework);
  g_clear_handle_id (&self->rescan_id, g_source_remove);
  g_clear_handle_id (&self->check_id, g_source_remove);
  rt_plugins_unwatch (&self->monitor);
  while (self->items->len > 0)
    rt_plugins_drop (self, self->items->pdata[self->items->len - 1]);
}

static void
rt_plugins_finalize (GObject *object)
{
  RtPlugins *self = RT_PLUGINS (object);

  g_ptr_array_unref (self->items);
  g_clear_pointer (&self->suggested, g_ptr_array_unref);
  g_ptr_array_unref (self->waiters);
  rt_codework_free (self->codework);
  g_free (self->work_prefix);
  g_hash_table_unref (self->copies);
  g_object_unref (self->services.asks);
  g_object_unref (self->services.alerts);
  g_object_unref (self->services.agents);
  g_object_unref (self->services.projects);
  g_object_unref (self->services.bus);
  g_object_unref (self->services.settings);
  G_OBJECT_CLASS (rt_plugins_parent_class)->finalize (object);
}

static void
rt_plugins_class_init (RtPluginsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_plugins_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_PLUGINS, G_TYPE_NONE);
  rt_signal_new ("plugin-changed", RT_TYPE_PLUGINS, RT_TYPE_PLUGIN);
}

static void
rt_plugins_init (RtPlugins *self)
{
  g_autofree char *id = rt_text_random_hex (8);

  self->items = g_ptr_array_new_with_free_func (g_object_unref);
  self->waiters = g_ptr_array_new_with_free_func (g_object_unref);
  self->copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->work_prefix = g_strconcat (".work-", id, "-", NULL);
  self->started = rt_clock_now ();
}
