#include "agents/agents-private.h"

#include "base/error.h"
#include "base/files.h"
#include "base/object.h"
#include "base/paths.h"

#include <glib/gi18n.h>

RT_DEFINE_ARRAY_MODEL (RtAgents, rt_agents, RT_TYPE_AGENT)

static guint agent_changed_signal;
static guint loaded_signal;

gboolean
rt_agents_is_loaded (RtAgents *self)
{
  return self->listed && g_hash_table_size (self->waking) == 0;
}

void
rt_agents_check_loaded (RtAgents *self)
{
  if (rt_agents_is_loaded (self))
    g_signal_emit (self, loaded_signal, 0);
}

static void
agent_changed_cb (RtAgents *self, RtAgent *agent)
{
  g_signal_emit (self, agent_changed_signal, 0, agent);
  if (agent->current && g_hash_table_remove (self->waking, agent))
    rt_agents_check_loaded (self);
}

void
rt_agents_insert (RtAgents *self, RtAgent *agent)
{
  agent->host = &self->host;
  g_ptr_array_add (self->items, g_object_ref (agent));
  g_hash_table_insert (self->by_id, (char *) rt_agent_get_id (agent), agent);
  g_signal_connect_swapped (agent, "changed", G_CALLBACK (agent_changed_cb), self);
}

void
rt_agents_append (RtAgents *self, RtAgent *agent)
{
  rt_agents_insert (self, agent);
  g_list_model_items_changed (G_LIST_MODEL (self), self->items->len - 1, 0, 1);
}

static void
project_changed_cb (RtAgents *self, RtProject *project)
{
  for (guint i = 0; i < self->items->len; i++)
    rt_agent_send_rules (self->items->pdata[i]);
}

RtAgents *
rt_agents_new (RtSettings *settings, RtBus *bus, RtProjects *projects, GError **error)
{
  static const char *const folders[] = { "agents", "live", "cache" };
  RtAgents *self;

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *path = rt_home_path (folders[i], NULL);

      if (!rt_file_make_folder (path, error))
        return NULL;
    }
  self = g_object_new (RT_TYPE_AGENTS, NULL);
  self->host.agents = self;
  self->host.settings = g_object_ref (settings);
  self->host.bus = g_object_ref (bus);
  self->host.projects = g_object_ref (projects);
  g_signal_connect_object (projects, "project-changed", G_CALLBACK (project_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
rt_agents_add_launch_step (RtAgents *self, RtLaunchStep step, gpointer user_data)
{
  RtLaunchStepEntry entry = { step, user_data };

  g_array_append_val (self->host.steps, entry);
}

void
rt_agents_shutdown (RtAgents *self)
{
  g_cancellable_cancel (self->cancellable);
  for (guint i = 0; i < self->items->len; i++)
    {
      g_signal_handlers_disconnect_by_data (self->items->pdata[i], self);
      rt_agent_let_go (self->items->pdata[i]);
    }
}

RtAgent *
rt_agents_find (RtAgents *self, const char *prefix, GError **error)
{
  RtAgent *found = NULL;

  for (guint i = 0; prefix != NULL && *prefix != '\0' && i < self->items->len; i++)
    {
      if (!g_str_has_prefix (rt_agent_get_id (self->items->pdata[i]), prefix))
        continue;
      if (found != NULL)
        {
          rt_fail (error, RT_ERROR_NOT_FOUND,
                   _ ("More than one agent’s id starts with “%s”. Type more of it."), prefix);
          return NULL;
        }
      found = self->items->pdata[i];
    }
  if (found == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("There is no agent “%s”. “ratchet agents” lists them."),
             prefix != NULL ? prefix : "");
  return found;
}

RtAgent *
rt_agents_lookup_token (RtAgents *self, const char *token)
{
  g_autofree char *id = g_strndup (token, strcspn (token, ":"));
  RtAgent *agent = g_hash_table_lookup (self->by_id, id);

  return agent != NULL && rt_agent_is_live (agent)
                 && rt_json_string_is (agent->record, "token", token)
             ? agent
             : NULL;
}

int
rt_agents_compare (RtAgent *a, RtAgent *b)
{
  int by_group = (int) rt_agent_get_group (a) - (int) rt_agent_get_group (b);
  gint64 a_time = rt_agent_get_updated (a);
  gint64 b_time = rt_agent_get_updated (b);

  if (by_group != 0)
    return by_group;
  if (a_time != b_time)
    return a_time > b_time ? -1 : 1;
  return strcmp (rt_agent_get_id (a), rt_agent_get_id (b));
}

static int
compare_cb (gconstpointer a, gconstpointer b)
{
  return rt_agents_compare (*(RtAgent **) a, *(RtAgent **) b);
}

GPtrArray *
rt_agents_list (RtAgents *self, gboolean archived)
{
  GPtrArray *agents = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->items->len; i++)
    if (rt_agent_is_archived (self->items->pdata[i]) == archived)
      g_ptr_array_add (agents, g_object_ref (self->items->pdata[i]));
  g_ptr_array_sort (agents, compare_cb);
  return agents;
}

static gboolean
is_in_group (RtAgent *agent, RtAgentGroup group)
{
  return rt_agent_get_group (agent) == group && !rt_agent_is_archived (agent);
}

GPtrArray *
rt_agents_list_group (RtAgents *self, RtAgentGroup group)
{
  GPtrArray *agents = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->items->len; i++)
    if (is_in_group (self->items->pdata[i], group))
      g_ptr_array_add (agents, g_object_ref (self->items->pdata[i]));
  g_ptr_array_sort (agents, compare_cb);
  return agents;
}

guint
rt_agents_count (RtAgents *self, RtAgentGroup group)
{
  guint count = 0;

  for (guint i = 0; i < self->items->len; i++)
    count += is_in_group (self->items->pdata[i], group);
  return count;
}

gboolean
rt_agents_any_live (RtAgents *self)
{
  for (guint i = 0; i < self->items->len; i++)
    if (rt_agent_is_live (self->items->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
rt_agents_finalize (GObject *object)
{
  RtAgents *self = RT_AGENTS (object);

  g_hash_table_unref (self->waking);
  g_hash_table_unref (self->by_id);
  g_ptr_array_unref (self->items);
  g_object_unref (self->cancellable);
  g_array_unref (self->host.steps);
  g_object_unref (self->host.settings);
  g_object_unref (self->host.bus);
  g_object_unref (self->host.projects);
  G_OBJECT_CLASS (rt_agents_parent_class)->finalize (object);
}

static void
rt_agents_class_init (RtAgentsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_agents_finalize;
  agent_changed_signal = rt_signal_new ("agent-changed", RT_TYPE_AGENTS, RT_TYPE_AGENT);
  rt_signal_new ("owner-allowed", RT_TYPE_AGENTS, RT_TYPE_PROMPT);
  loaded_signal = rt_signal_new ("loaded", RT_TYPE_AGENTS, G_TYPE_NONE);
}

static void
rt_agents_init (RtAgents *self)
{
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
  self->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->waking = g_hash_table_new (NULL, NULL);
  self->cancellable = g_cancellable_new ();
  self->host.steps = g_array_new (FALSE, FALSE, sizeof (RtLaunchStepEntry));
}
