#include "machine/monitor.h"

#include "base/error.h"
#include "base/object.h"
#include "base/problems.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define INTERVAL_MS 2000
#define HISTORY 60

/* Rates need a second sample, which should not keep the owner waiting. */
#define FIRST_INTERVAL_MS 400

typedef struct
{
  GArray *roots;
  GPtrArray *trees;
  RtSystem system;
  GArray *processes;
  GStrv inhibitors;
} Sample;

struct _RtMonitor
{
  GObject parent_instance;
  RtAgents *agents;
  RtPlugins *plugins;
  GCancellable *cancellable; /* NULL while it is stopped. */
  guint timer;
  Sample *last;
  RtReading reading;
};

G_DEFINE_FINAL_TYPE (RtMonitor, rt_monitor, G_TYPE_OBJECT)

static guint sampled_signal;

static void
tree_free (gpointer data)
{
  g_autofree RtTree *tree = data;

  g_free (tree->title);
  g_free (tree->subtitle);
}

static void
sample_clear (gpointer data)
{
  Sample *sample = data;

  g_array_unref (sample->roots);
  g_ptr_array_unref (sample->trees);
  g_clear_pointer (&sample->processes, g_array_unref);
  g_strfreev (sample->inhibitors);
}

static void
sample_unref (gpointer sample)
{
  g_atomic_rc_box_release_full (sample, sample_clear);
}

static void
add_tree (Sample *sample, int root, const char *title, const char *subtitle)
{
  RtTree *tree;

  if (root == 0)
    return;
  tree = g_new0 (RtTree, 1);
  *tree = (RtTree){ root, g_strdup (title), g_strdup (subtitle) };
  g_ptr_array_add (sample->trees, tree);
  g_array_append_val (sample->roots, root);
}

static Sample *
sample_new (RtMonitor *self)
{
  Sample *sample = g_atomic_rc_box_new0 (Sample);

  sample->roots = g_array_new (FALSE, FALSE, sizeof (int));
  sample->trees = g_ptr_array_new_with_free_func (tree_free);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->agents)); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (self->agents), i);

      add_tree (sample, rt_agent_get_keeper_pid (agent), rt_agent_get_title (agent),
                rt_agent_get_project_name (agent));
    }
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->plugins)); i++)
    {
      g_autoptr (RtPlugin) plugin = g_list_model_get_item (G_LIST_MODEL (self->plugins), i);

      add_tree (sample, rt_plugin_get_helper_pid (plugin), rt_plugin_get_name (plugin),
                _ ("Plugin helper"));
    }
  return sample;
}

static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  Sample *sample = data;

  sample->inhibitors = rt_system_list_inhibitors (cancellable);
  sample->processes = rt_processes_read (sample->roots, cancellable, &error);
  rt_system_read (&sample->system);
  if (error != NULL && !rt_error_is_cancelled (error))
    rt_problem_report (_ ("Cannot list the agents’ processes: %s"), error->message);
  if (sample->processes == NULL)
    sample->processes = rt_processes_parse ("");
  g_task_return_boolean (task, TRUE);
}

static double
share (guint64 now, guint64 before, guint64 whole)
{
  return now > before && whole > 0 ? MIN ((double) (now - before) / (double) whole, 1) : 0;
}

static void
measure_processes (Sample *sample, const Sample *last)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_int_hash, g_int_equal);

  for (guint i = 0; i < last->processes->len; i++)
    {
      RtProcess *old = &g_array_index (last->processes, RtProcess, i);

      g_hash_table_insert (known, &old->pid, old);
    }
  for (guint i = 0; i < sample->processes->len; i++)
    {
      RtProcess *process = &g_array_index (sample->processes, RtProcess, i);
      const RtProcess *old = g_hash_table_lookup (known, &process->pid);

      /* One that is new has spent all of its time since the last sample. */
      process->cpu =
          share (process->ticks, old != NULL && old->start == process->start ? old->ticks : 0,
                 sample->system.total_ticks - last->system.total_ticks);
    }
}

static void
sum_tree (RtTree *tree, GArray *processes)
{
  for (guint i = 0; i < processes->len; i++)
    {
      const RtProcess *process = &g_array_index (processes, RtProcess, i);

      if (process->root != tree->root)
        continue;
      tree->cpu += process->cpu;
      tree->memory += process->memory;
      if (process->depth > 0 && tree->count++ == 0)
        tree->processes = process;
    }
}

static void
record (GArray *history, double value)
{
  if (history->len == HISTORY)
    g_array_remove_index (history, 0);
  g_array_append_val (history, value);
}

static void
record_rates (RtReading *reading, const RtSystem *now, const RtSystem *before)
{
  record (reading->cpu,
          share (now->total_ticks - now->idle_ticks, before->total_ticks - before->idle_ticks,
                 now->total_ticks - before->total_ticks));
  record (reading->traffic, (double) (now->disk_traffic - before->disk_traffic) * G_USEC_PER_SEC
                                / (double) (now->time - before->time));
}

static GStrv
list_awake (RtMonitor *self, const Sample *sample)
{
  g_autoptr (GStrvBuilder) awake = g_strv_builder_new ();

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->plugins)); i++)
    {
      g_autoptr (RtPlugin) plugin = g_list_model_get_item (G_LIST_MODEL (self->plugins), i);
      g_autofree char *line =
          rt_plugin_holds_awake (plugin) ? rt_plugin_dup_status_line (plugin) : NULL;

      if (line != NULL)
        g_strv_builder_add_many (awake, rt_plugin_get_name (plugin), line, NULL);
    }
  g_strv_builder_addv (awake, (const char **) sample->inhibitors);
  return g_strv_builder_end (awake);
}

static void take_sample (gpointer data);

static void
read_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Sample *sample = g_task_get_task_data (G_TASK (result));
  RtMonitor *self = data;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  if (self->last != NULL)
    {
      measure_processes (sample, self->last);
      record_rates (&self->reading, &sample->system, &self->last->system);
    }
  record (self->reading.memory, share (sample->system.memory_used, 0, sample->system.memory_total));
  for (guint i = 0; i < sample->trees->len; i++)
    sum_tree (sample->trees->pdata[i], sample->processes);
  self->timer =
      g_timeout_add_once (self->last != NULL ? INTERVAL_MS : FIRST_INTERVAL_MS, take_sample, self);
  g_clear_pointer (&self->last, sample_unref);
  self->last = g_atomic_rc_box_acquire (sample);
  self->reading.system = sample->system;
  self->reading.trees = sample->trees;
  g_strfreev (self->reading.awake);
  self->reading.awake = list_awake (self, sample);
  g_signal_emit (self, sampled_signal, 0, &self->reading);
}

static void
take_sample (gpointer data)
{
  RtMonitor *self = data;
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, read_cb, self);

  self->timer = 0;
  g_task_set_task_data (task, sample_new (self), sample_unref);
  rt_environment_run_in_thread (task, read_thread);
}

RtMonitor *
rt_monitor_new (RtAgents *agents, RtPlugins *plugins)
{
  RtMonitor *self = g_object_new (RT_TYPE_MONITOR, NULL);

  self->agents = agents;
  self->plugins = plugins;
  return self;
}

void
rt_monitor_start (RtMonitor *self)
{
  if (self->cancellable != NULL)
    return;
  self->cancellable = g_cancellable_new ();
  g_array_set_size (self->reading.cpu, 0);
  g_array_set_size (self->reading.memory, 0);
  g_array_set_size (self->reading.traffic, 0);
  take_sample (self);
}

void
rt_monitor_stop (RtMonitor *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->last, sample_unref);
}

static void
rt_monitor_finalize (GObject *object)
{
  RtMonitor *self = RT_MONITOR (object);

  rt_monitor_stop (self);
  g_strfreev (self->reading.awake);
  g_array_unref (self->reading.cpu);
  g_array_unref (self->reading.memory);
  g_array_unref (self->reading.traffic);
  G_OBJECT_CLASS (rt_monitor_parent_class)->finalize (object);
}

static void
rt_monitor_class_init (RtMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_monitor_finalize;
  sampled_signal = rt_signal_new ("sampled", RT_TYPE_MONITOR, G_TYPE_POINTER);
}

static void
rt_monitor_init (RtMonitor *self)
{
  self->reading.cpu = g_array_new (FALSE, FALSE, sizeof (double));
  self->reading.memory = g_array_new (FALSE, FALSE, sizeof (double));
  self->reading.traffic = g_array_new (FALSE, FALSE, sizeof (double));
}
