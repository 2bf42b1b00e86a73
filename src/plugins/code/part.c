/* A plugin's own code. What it is to hear waits in a queue, and reaches it in order, one call at a
 * time. An event or an answer is settled when its call is over, whether or not that worked. */
#include "base/error.h"
#include "base/text.h"
#include "plugins/code/code.h"
#include "plugins/code/process.h"
#include "plugins/code/start-limit.h"
#include "plugins/code/timers.h"
#include "plugins/host/host.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define RESTART_MS 250
#define MAX_COMMANDS 32

/* The calls that do not come from the bus. */
#define LOAD "load"
#define ANSWER "ask.answered"

static const char *const heard_events[] = {
  "ratchet.started", "ratchet.stopping", "agent.started",  "agent.working",
  "agent.question",  "agent.permission", "agent.finished", ANSWER,
};

G_DECLARE_FINAL_TYPE (RtCodePart, rt_code_part, RT, CODE_PART, RtPart)

struct _RtCodePart
{
  RtPart parent_instance;
  gboolean begun;
  gboolean can_find_node;
  gboolean stopped;
  char *obstacle; /* Why its code cannot run, or NULL. */

  RtCodeProcess *process;
  gboolean restarted; /* The process follows one that failed. */
  gboolean outdated;  /* It runs the code from before an update, until its call is over. */
  guint restart_id;
  gboolean handles[G_N_ELEMENTS (heard_events)];
  RtTimers *timers;
  guint commands;

  GQueue queue; /* RtEvents. */
  RtEvent *current;
};

G_DEFINE_FINAL_TYPE (RtCodePart, rt_code_part, RT_TYPE_PART)

static RtPlugin *
get_plugin (RtCodePart *self)
{
  return rt_part_get_plugin (RT_PART (self));
}

static gboolean
may_hear (RtCodePart *self)
{
  return rt_manifest_has_permission (get_plugin (self)->manifest, "events");
}

static gboolean *
find_handled (RtCodePart *self, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (heard_events); i++)
    if (g_strcmp0 (heard_events[i], name) == 0)
      return &self->handles[i];
  return NULL;
}

static gboolean
is_handled (RtCodePart *self, const RtEvent *event)
{
  gboolean *handled = find_handled (self, event->name);

  return handled != NULL ? *handled && may_hear (self) : rt_timers_has (self->timers, event->id);
}

static void
settle (RtCodePart *self, const RtEvent *event)
{
  if (g_str_equal (event->name, ANSWER))
    rt_asks_settle (rt_plugin_get_services (get_plugin (self))->asks, event->id);
  else
    rt_plugin_settle (get_plugin (self), event);
}

static void
call_next (RtCodePart *self)
{
  while (self->process != NULL && rt_code_process_is_free (self->process) && self->queue.length > 0)
    {
      g_autoptr (RtEvent) event = g_queue_pop_head (&self->queue);

      if (is_handled (self, event))
        rt_code_process_call (self->process, self->current = g_steal_pointer (&event));
      else
        settle (self, event);
    }
}

static void
enqueue (RtCodePart *self, RtEvent *event)
{
  g_queue_push_tail (&self->queue, rt_event_ref (event));
  call_next (self);
}

static void
event_cb (RtEvent *event, gpointer user_data)
{
  RtCodePart *self = user_data;

  /* The bus tells of every plugin's answers. */
  gboolean wanted = self->obstacle == NULL && find_handled (self, event->name) != NULL
                    && !g_str_equal (event->name, ANSWER);

  /* That this engine started or stops would be no news under the next. */
  if (!wanted || g_str_has_prefix (event->name, "ratchet."))
    rt_plugin_settle (get_plugin (self), event);
  if (wanted)
    enqueue (self, event);
}

static void
answer_cb (JsonObject *ask, gpointer self)
{
  g_autoptr (RtEvent) event =
      rt_event_new (ANSWER, rt_json_string (ask, "id"),
                    rt_json_build ("ask", rt_json_take_object (rt_json_copy (ask)), NULL));

  enqueue (self, event);
}

static void
timer_cb (RtEvent *event, gpointer user_data)
{
  RtCodePart *self = user_data;

  if (g_queue_find (&self->queue, event) == NULL)
    enqueue (self, event);
}

static void
told_cb (RtCodePart *self, JsonObject *message)
{
  gboolean *handled = find_handled (self, rt_json_string (message, "listen"));
  const char *timer = rt_json_string (message, "timer");

  if (handled != NULL)
    *handled = TRUE;
  else if (rt_json_string (message, "failure") != NULL)
    rt_plugin_fail (get_plugin (self), "%s", rt_json_string (message, "failure"));
  else if (timer != NULL && !rt_timers_set (self->timers, timer, rt_json_int (message, "every")))
    rt_plugin_log (get_plugin (self), _ ("A timer was left out: the limit is %d"), RT_TIMERS_MAX);
}

/* A call that this cuts short, through no fault of the plugin's, is made again. */
static void
end_process (RtCodePart *self)
{
  if (self->current != NULL)
    g_queue_push_head (&self->queue, g_steal_pointer (&self->current));
  g_clear_handle_id (&self->restart_id, g_source_remove);
  g_clear_pointer (&self->process, rt_code_process_end);
  self->outdated = FALSE;
  rt_timers_clear (self->timers);
  memset (self->handles, 0, sizeof self->handles);
  rt_plugin_hold_awake (get_plugin (self), FALSE);
}

static void run (RtCodePart *self);

static gboolean
restart_cb (gpointer user_data)
{
  g_autoptr (RtCodePart) self = g_object_ref (user_data);

  self->restart_id = 0;
  run (self);
  return G_SOURCE_REMOVE;
}

static void
restart_soon (RtCodePart *self)
{
  end_process (self);
  self->restarted = TRUE;
  self->restart_id = g_timeout_add (RESTART_MS, restart_cb, self);
}

static void
returned_cb (RtCodePart *self, const char *failure)
{
  g_autoptr (RtEvent) event = g_steal_pointer (&self->current);
  gboolean is_load = g_str_equal (event->name, LOAD);

  settle (self, event);
  if (is_load && failure != NULL)
    restart_soon (self);

  /* Were a restart to reset the count, code that crashes in every handler would never be off. */
  if (failure != NULL)
    rt_plugin_fail (get_plugin (self), "%s: %s", event->name, failure);
  else if (!is_load || !self->restarted)
    rt_plugin_succeed (get_plugin (self));
  if (is_load && failure == NULL)
    rt_plugin_log (get_plugin (self), "%s", _ ("Its code is loaded"));
  if (self->outdated)
    {
      end_process (self);
      run (self);
    }
  call_next (self);
}

static void
lost_cb (RtCodePart *self, const char *cause)
{
  g_autoptr (RtEvent) event = g_steal_pointer (&self->current);

  if (event != NULL)
    settle (self, event);
  restart_soon (self);
  if (cause == NULL)
    rt_plugin_log (get_plugin (self), "%s", _ ("Its code no longer responds, and was ended"));
  else if (event != NULL)
    rt_plugin_fail (get_plugin (self), "%s: %s", event->name, cause);
  else
    rt_plugin_fail (get_plugin (self), "%s", cause);
}

static JsonObject *
build_settings (RtPlugin *plugin, GHashTable *values)
{
  JsonObject *settings = json_object_new ();

  for (guint i = 0; i < plugin->manifest->settings->len; i++)
    {
      const RtPluginSetting *setting = plugin->manifest->settings->pdata[i];
      const char *value = g_hash_table_lookup (values, setting->key);

      if (!rt_text_is_blank (value))
        json_object_set_member (settings, setting->key,
                                rt_setting_value_to_json (setting->type, value));
    }
  return settings;
}

static void
load (RtCodePart *self, const char *node, GHashTable *values)
{
  g_autoptr (GError) error = NULL;

  self->process = rt_code_process_start (get_plugin (self), node, &error);
  if (self->process == NULL)
    {
      lost_cb (self, error->message);
      return;
    }
  g_object_connect (self->process, "swapped-object-signal::returned", returned_cb, self,
                    "swapped-object-signal::recovered", call_next, self,
                    "swapped-object-signal::told", told_cb, self, "swapped-object-signal::lost",
                    lost_cb, self, NULL);
  rt_code_process_send_settings (self->process, build_settings (get_plugin (self), values));
  rt_code_process_call (self->process, self->current = rt_event_new (LOAD, NULL, NULL));
}

/* A plugin that cannot run misses events, as one that is off does. Answers wait for it. */
static void
hold_back (RtCodePart *self)
{
  end_process (self);
  rt_plugin_log (get_plugin (self), _ ("Its code cannot run: %s"), self->obstacle);
  for (guint left = self->queue.length; left > 0; left--)
    {
      g_autoptr (RtEvent) event = g_queue_pop_head (&self->queue);

      if (g_str_equal (event->name, ANSWER))
        g_queue_push_tail (&self->queue, g_steal_pointer (&event));
      else
        settle (self, event);
    }
}

static void
run (RtCodePart *self)
{
  RtPlugin *plugin = get_plugin (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) values = NULL;
  g_autofree char *node = NULL;

  if (self->stopped || !self->can_find_node || plugin->fetching_secrets)
    return;
  values = rt_plugin_dup_values (plugin, &error);
  if (values != NULL && self->process == NULL
      && (node = rt_environment_find_program ("node")) == NULL)
    rt_fail (&error, RT_ERROR_SETUP,
             _ ("Node.js is not installed. Install version 18 or newer: the package is “nodejs”."));
  if (rt_text_set (&self->obstacle, error != NULL ? error->message : NULL))
    {
      if (error != NULL)
        hold_back (self);
      rt_plugin_changed (plugin);
    }
  if (error == NULL && self->process != NULL)
    rt_code_process_send_settings (self->process, build_settings (plugin, values));
  else if (error == NULL && self->restart_id == 0)
    load (self, node, values);
}

static void
environment_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCodePart) self = user_data;

  self->can_find_node = TRUE;
  run (self);
}

static void
notice_cb (RtCodePart *self, RtEvent *event)
{
  rt_start_limit_notice (get_plugin (self), event);
}

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->main != NULL;
}

static void
update (RtPart *part)
{
  g_autoptr (RtCodePart) self = g_object_ref (RT_CODE_PART (part));
  RtPlugin *plugin = get_plugin (self);
  const RtServices *services = rt_plugin_get_services (plugin);

  if (may_hear (self))
    rt_part_listen (part, NULL, event_cb);
  if (!self->begun)
    {
      self->begun = TRUE;
      g_signal_connect_swapped (services->bus, "event", G_CALLBACK (notice_cb), self);
      rt_asks_listen (services->asks, plugin->name, answer_cb, self);
      rt_environment_ready_async (environment_cb, g_object_ref (self));
    }
  run (self);
}

/* A handler that was cut short would have to run again. */
static void
renew (RtPart *part)
{
  RtCodePart *self = RT_CODE_PART (part);

  self->restarted = FALSE;
  self->outdated = self->current != NULL && !g_str_equal (self->current->name, LOAD);
  if (!self->outdated)
    end_process (self);
  rt_start_limit_renew (get_plugin (self));
}

static void
stop (RtPart *part)
{
  RtCodePart *self = RT_CODE_PART (part);
  RtPlugin *plugin = get_plugin (self);
  const RtServices *services = rt_plugin_get_services (plugin);

  self->stopped = TRUE;
  g_signal_handlers_disconnect_by_data (services->bus, self);
  rt_asks_listen (services->asks, plugin->name, NULL, NULL);
  end_process (self);
  if (!plugin->host->stopped)
    rt_start_limit_renew (plugin);
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  RtCodePart *self = RT_CODE_PART (part);
  char *problem = self->obstacle != NULL ? g_strdup (self->obstacle)
                                         : rt_start_limit_dup_problem (get_plugin (self));

  *is_problem = problem != NULL;
  if (problem != NULL || self->commands == 0)
    return problem;
  return g_strdup_printf (ngettext ("Running %u command", "Running %u commands", self->commands),
                          self->commands);
}

static gboolean
is_busy (RtPart *part)
{
  RtCodePart *self = RT_CODE_PART (part);

  return self->obstacle == NULL && (self->current != NULL || self->queue.length > 0);
}

static void
command_gone_cb (gpointer data, GObject *command)
{
  g_autoptr (RtCodePart) self = data;

  self->commands--;
  if (!self->stopped)
    rt_plugin_changed (get_plugin (self));
}

gboolean
rt_plugin_add_command (RtPlugin *plugin, GObject *command, GError **error)
{
  RtCodePart *self = rt_plugin_find_part (plugin, rt_code_part_get_type ());

  if (self->commands == MAX_COMMANDS)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("A plugin can run at most %d commands at a time"),
                    MAX_COMMANDS);
  self->commands++;
  g_object_weak_ref (command, command_gone_cb, g_object_ref (self));
  rt_plugin_changed (plugin);
  return TRUE;
}

gboolean
rt_plugins_run_commands (RtPlugins *plugins)
{
  for (guint i = 0; i < plugins->items->len; i++)
    {
      RtCodePart *self = rt_plugin_find_part (plugins->items->pdata[i], rt_code_part_get_type ());

      if (self != NULL && self->commands > 0)
        return TRUE;
    }
  return FALSE;
}

static void
rt_code_part_finalize (GObject *object)
{
  RtCodePart *self = RT_CODE_PART (object);

  g_queue_clear_full (&self->queue, (GDestroyNotify) rt_event_unref);
  rt_timers_free (self->timers);
  g_free (self->obstacle);
  G_OBJECT_CLASS (rt_code_part_parent_class)->finalize (object);
}

static void
rt_code_part_class_init (RtCodePartClass *klass)
{
  RtPartClass *part = RT_PART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_code_part_finalize;
  part->is_wanted = is_wanted;
  part->update = update;
  part->renew = renew;
  part->stop = stop;
  part->dup_status = dup_status;
  part->is_busy = is_busy;
}

static void
rt_code_part_init (RtCodePart *self)
{
  self->timers = rt_timers_new (timer_cb, self);
}
