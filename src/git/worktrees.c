#include "git/worktrees-private.h"

#include "base/error.h"
#include "base/object.h"
#include "base/paths.h"

/* How long the engine's end waits for a merge or the like, whose hooks may take any time. */
#define SHUTDOWN_PATIENCE (10 * G_TIME_SPAN_SECOND)

G_DEFINE_FINAL_TYPE (RtWorktrees, rt_worktrees, G_TYPE_OBJECT)

static void
event_cb (RtWorktrees *self, RtEvent *event)
{
  const char *id = rt_event_get_agent_id (event);
  RtAgent *agent = id != NULL && g_hash_table_size (self->lists) > 0
                       ? rt_agents_lookup (self->agents, id)
                       : NULL;

  if (agent != NULL && g_str_has_prefix (event->name, "agent."))
    rt_worktrees_touch (self, rt_agent_get_project_path (agent));
}

RtWorktrees *
rt_worktrees_new (RtBus *bus, RtProjects *projects, RtAgents *agents)
{
  RtWorktrees *self = g_object_new (RT_TYPE_WORKTREES, NULL);

  self->projects = g_object_ref (projects);
  self->agents = g_object_ref (agents);
  rt_agents_add_launch_step (agents, rt_worktrees_prepare, self);
  g_signal_connect_object (bus, "event", G_CALLBACK (event_cb), self, G_CONNECT_SWAPPED);
  return self;
}

void
rt_worktrees_shutdown (RtWorktrees *self)
{
  gint64 deadline = g_get_monotonic_time () + SHUTDOWN_PATIENCE;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (self->acting > 0 && g_cond_wait_until (&self->acted, &self->mutex, deadline))
    ;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 difference =
      rt_agent_get_created (*(RtAgent **) b) - rt_agent_get_created (*(RtAgent **) a);

  return (difference > 0) - (difference < 0);
}

GPtrArray *
rt_worktrees_list_agents (RtWorktrees *self, const char *path)
{
  GListModel *all = G_LIST_MODEL (self->agents);
  GPtrArray *agents = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (all); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (all, i);

      if (!rt_agent_is_archived (agent) && rt_path_is_within (rt_agent_get_cwd (agent), path))
        g_ptr_array_add (agents, g_steal_pointer (&agent));
    }
  g_ptr_array_sort (agents, compare_newest_first);
  return agents;
}

static void
started_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;
  RtAgent *agent = rt_agents_start_finish (RT_AGENTS (source), result, &error);

  rt_task_return_pointer (task, agent, g_object_unref, error);
}

void
rt_worktrees_start_agent (RtWorktrees *self, const RtTask *task, GTask *done)
{
  rt_agents_start_async (self->agents, task, g_task_get_cancellable (done), started_cb,
                         g_object_ref (done));
}

static gboolean
is_live_cb (gconstpointer agent, gconstpointer unused)
{
  return rt_agent_is_live ((RtAgent *) agent);
}

void
rt_worktrees_tell_async (RtWorktrees *self, const char *path, const RtMessage *message,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);
  g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (self, path);
  GError *error = NULL;
  guint index = 0;

  if (agents->len == 0)
    {
      g_autoptr (RtTask) fresh = rt_task_new (path, message->text);

      fresh->plugin = g_strdup (message->plugin);
      rt_worktrees_start_agent (self, fresh, task);
      return;
    }
  g_ptr_array_find_with_equal_func (agents, NULL, is_live_cb, &index);
  if (rt_agent_say (agents->pdata[index], message, &error))
    g_task_return_pointer (task, g_object_ref (agents->pdata[index]), g_object_unref);
  else
    g_task_return_error (task, error);
}

RtAgent *
rt_worktrees_tell_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
rt_worktrees_finalize (GObject *object)
{
  RtWorktrees *self = RT_WORKTREES (object);

  g_object_unref (self->projects);
  g_object_unref (self->agents);
  g_hash_table_unref (self->lists);
  g_hash_table_unref (self->comments);
  g_hash_table_unref (self->preparations);
  g_mutex_clear (&self->mutex);
  g_cond_clear (&self->acted);
  G_OBJECT_CLASS (rt_worktrees_parent_class)->finalize (object);
}

static void
rt_worktrees_class_init (RtWorktreesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_worktrees_finalize;
  rt_signal_new ("setup-output", RT_TYPE_WORKTREES, G_TYPE_STRING);
}

static void
rt_worktrees_init (RtWorktrees *self)
{
  self->lists = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->comments = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->preparations = g_hash_table_new (g_str_hash, g_str_equal);
  g_mutex_init (&self->mutex);
  g_cond_init (&self->acted);
}
