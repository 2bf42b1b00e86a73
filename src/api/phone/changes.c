/* state.follow streams all that the phone page shows, and then what changes:
 *
 *   {"agents", "plugins", "asks", "projects", "away", "defaults"}
 *
 * The first item has every member. A later one has only those that changed, each whole, except
 * that "agents" lists only the agents that changed. */
#include "api/operations.h"

/* A change goes out at once, and those on its heels together after this time. */
#define PACE_MS 30

#define MAX_DONE_AGENTS 100

typedef JsonNode *(*DescribeFunc) (RtEngine *engine);

static JsonNode *
describe_plugin (RtPlugin *plugin, GListModel *projects)
{
  static const char *const needs[] = { [RT_PLUGIN_NEED_ALLOW] = "allow",
                                       [RT_PLUGIN_NEED_UPDATE_ALLOW] = "allow",
                                       [RT_PLUGIN_NEED_PROBLEM] = "problem" };
  JsonObject *json = rt_plugin_to_json (plugin);
  g_autofree char *order = rt_plugin_dup_order_line (plugin);
  JsonArray *off_in = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);

      if (rt_plugin_is_off_in (plugin, rt_project_get_id (project)))
        json_array_add_string_element (off_in, rt_project_get_id (project));
    }
  json_object_set_array_member (json, "offIn", off_in);
  json_object_set_member (json, "need", rt_json_of_string (needs[rt_plugin_get_need (plugin)]));
  json_object_set_member (json, "order", rt_json_of_string (order));
  json_object_set_boolean_member (json, "allowed", rt_plugin_is_allowed (plugin));
  json_object_set_boolean_member (json, "getsUpdates", rt_plugin_gets_updates (plugin));
  json_object_set_boolean_member (json, "canMoveUp", rt_plugin_can_move (plugin, TRUE));
  json_object_set_boolean_member (json, "canMoveDown", rt_plugin_can_move (plugin, FALSE));
  return rt_json_take_object (json);
}

static JsonNode *
describe_plugins (RtEngine *engine)
{
  GListModel *plugins = G_LIST_MODEL (rt_engine_get_plugins (engine));
  JsonArray *all = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (plugins); i++)
    {
      g_autoptr (RtPlugin) plugin = g_list_model_get_item (plugins, i);

      json_array_add_element (
          all, describe_plugin (plugin, G_LIST_MODEL (rt_engine_get_projects (engine))));
    }
  return rt_json_take_array (all);
}

static JsonNode *
describe_asks (RtEngine *engine)
{
  return rt_json_take_array (rt_asks_list (rt_engine_get_asks (engine), NULL));
}

static JsonNode *
describe_projects (RtEngine *engine)
{
  GListModel *projects = G_LIST_MODEL (rt_engine_get_projects (engine));
  JsonArray *all = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);

      json_array_add_object_element (all, rt_project_to_json (project));
    }
  return rt_json_take_array (all);
}

static JsonNode *
describe_away (RtEngine *engine)
{
  return rt_json_take_object (rt_away_to_json (rt_engine_get_away (engine)));
}

static JsonNode *
describe_defaults (RtEngine *engine)
{
  RtSettings *settings = rt_engine_get_settings (engine);

  return rt_json_take_object (
      rt_json_build ("model", rt_json_of_string (rt_settings_get (settings, "claude.model")),
                     "mode", rt_json_of_string (rt_settings_get (settings, "claude.mode")), NULL));
}

typedef struct _Follower Follower;

typedef struct
{
  const char *name;
  DescribeFunc describe;
  Follower *follower;
  gboolean is_stale;
  JsonNode *sent;
} Part;

enum
{
  PLUGINS,
  ASKS,
  PROJECTS,
  AWAY,
  DEFAULTS,
  N_PARTS
};

struct _Follower
{
  RtCall *call;
  GPtrArray *agents; /* Those that have changed. */
  Part parts[N_PARTS];
  guint source;
};

static JsonObject *
take_news (Follower *self)
{
  JsonObject *news = json_object_new ();
  g_autoptr (JsonArray) agents = json_array_new ();

  for (guint i = 0; i < self->agents->len; i++)
    json_array_add_object_element (agents, rt_agent_to_json (self->agents->pdata[i]));
  if (self->agents->len > 0)
    json_object_set_member (news, "agents", rt_json_of_array (agents));
  g_ptr_array_set_size (self->agents, 0);
  for (Part *part = self->parts; part < self->parts + N_PARTS; part++)
    {
      g_autoptr (JsonNode) now =
          part->is_stale ? part->describe (rt_call_get_engine (self->call)) : NULL;

      part->is_stale = FALSE;
      if (now == NULL || (part->sent != NULL && json_node_equal (now, part->sent)))
        continue;
      g_clear_pointer (&part->sent, json_node_unref);
      part->sent = json_node_ref (now);
      json_object_set_member (news, part->name, json_node_copy (now));
    }
  return news;
}

static gboolean
send_cb (gpointer data)
{
  Follower *self = data;
  g_autoptr (RtCall) call = g_object_ref (self->call);
  g_autoptr (JsonObject) news = take_news (self);

  self->source = 0;
  if (json_object_get_size (news) > 0)
    {
      self->source = g_timeout_add (PACE_MS, send_cb, self);
      rt_call_emit (call, rt_json_of_object (news));
    }
  return G_SOURCE_REMOVE;
}

static void
schedule (Follower *self)
{
  if (self->source == 0)
    self->source = g_timeout_add (0, send_cb, self);
}

static void
agent_changed_cb (Follower *self, RtAgent *agent)
{
  if (!g_ptr_array_find (self->agents, agent, NULL))
    g_ptr_array_add (self->agents, g_object_ref (agent));
  schedule (self);
}

static void
part_changed_cb (Part *part)
{
  part->is_stale = TRUE;
  schedule (part->follower);
}

/* Until the call ends. */
static void
watch (RtCall *call, gpointer source, const char *signal, GCallback callback, gpointer data)
{
  GClosure *closure = g_cclosure_new_swap (callback, data, NULL);

  g_object_watch_closure (G_OBJECT (call), closure);
  g_signal_connect_closure (source, signal, closure, FALSE);
}

static void
follower_free (gpointer data)
{
  Follower *self = data;

  g_clear_handle_id (&self->source, g_source_remove);
  g_ptr_array_unref (self->agents);
  for (guint i = 0; i < N_PARTS; i++)
    g_clear_pointer (&self->parts[i].sent, json_node_unref);
  g_free (self);
}

static GPtrArray *
list_first_agents (RtAgents *agents)
{
  g_autoptr (GPtrArray) all = rt_agents_list (agents, FALSE);
  GPtrArray *shown = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0, done = 0; i < all->len; i++)
    if (rt_agent_get_group (all->pdata[i]) != RT_GROUP_DONE || done++ < MAX_DONE_AGENTS)
      g_ptr_array_add (shown, g_object_ref (all->pdata[i]));
  return shown;
}

static JsonNode *
follow (RtCall *call, GError **error)
{
  RtEngine *engine = rt_call_get_engine (call);
  RtPlugins *plugins = rt_engine_get_plugins (engine);
  Follower *self = g_new (Follower, 1);
  const struct
  {
    gpointer source;
    const char *signal;
    guint part;
  } signals[] = {
    { plugins, "changed", PLUGINS },
    { plugins, "plugin-changed", PLUGINS },
    { rt_engine_get_asks (engine), "changed", ASKS },
    { rt_engine_get_projects (engine), "items-changed", PROJECTS },
    { rt_engine_get_away (engine), "changed", AWAY },
    { rt_engine_get_settings (engine), "changed", DEFAULTS },
  };

  *self = (Follower){ call,
                      list_first_agents (rt_engine_get_agents (engine)),
                      { [PLUGINS] = { "plugins", describe_plugins, self, TRUE },
                        [ASKS] = { "asks", describe_asks, self, TRUE },
                        [PROJECTS] = { "projects", describe_projects, self, TRUE },
                        [AWAY] = { "away", describe_away, self, TRUE },
                        [DEFAULTS] = { "defaults", describe_defaults, self, TRUE } } };
  g_object_set_data_full (G_OBJECT (call), "follower", self, follower_free);
  watch (call, rt_engine_get_agents (engine), "agent-changed", G_CALLBACK (agent_changed_cb), self);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    watch (call, signals[i].source, signals[i].signal, G_CALLBACK (part_changed_cb),
           &self->parts[signals[i].part]);
  schedule (self);
  return NULL;
}

const RtOperation rt_state_operations[] = {
  { "state.follow", follow, RT_CALLERS_OWNING },
  { NULL },
};
