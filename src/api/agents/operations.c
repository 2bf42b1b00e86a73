#include "api/agents/operations.h"

#include "api/operations.h"
#include "base/error.h"
#include "base/store.h"

#include <glib/gi18n.h>

#define LIST_BATCH 100

RtTask *
rt_call_dup_task (RtCall *call)
{
  RtTask *task =
      rt_task_new (rt_call_get_string (call, "folder"), rt_call_get_string (call, "prompt"));

  task->images = g_ptr_array_ref (rt_call_get_images (call));
  task->label = g_strdup (rt_call_get_string (call, "label"));
  task->model = g_strdup (rt_call_get_string (call, "model"));
  task->mode = g_strdup (rt_call_get_string (call, "mode"));
  task->conversation = g_strdup (rt_call_get_string (call, "conversation"));
  return task;
}

typedef struct
{
  RtCall *call;
  GPtrArray *agents;
  guint sent;
} Listing;

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  g_object_unref (listing->call);
  g_ptr_array_unref (listing->agents);
  g_free (listing);
}

static gboolean
send_batch_cb (gpointer data)
{
  Listing *listing = data;
  guint end = MIN (listing->sent + LIST_BATCH, listing->agents->len);
  JsonArray *batch = json_array_new ();

  while (listing->sent < end)
    json_array_add_element (batch,
                            rt_call_describe_agent (listing->agents->pdata[listing->sent++]));
  if (end < listing->agents->len)
    rt_call_emit (listing->call, rt_json_take_array (batch));
  else
    rt_call_return (listing->call, rt_json_take_array (batch));
  return end < listing->agents->len;
}

/* Thousands at once would hold up the main loop, so all but the last batch go ahead as items. */
static JsonNode *
list (RtCall *call, GError **error)
{
  Listing *listing = g_new0 (Listing, 1);

  listing->call = g_object_ref (call);
  listing->agents = rt_agents_list (rt_call_get_agents (call),
                                    rt_json_bool (rt_call_get_args (call), "archived"));
  g_idle_add_full (G_PRIORITY_DEFAULT, send_batch_cb, listing, listing_free);
  return NULL;
}

static JsonNode *
show (RtCall *call, GError **error)
{
  return rt_call_describe_agent (rt_call_get_agent (call, error));
}

static void
started_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  g_autoptr (RtAgent) agent = rt_agents_start_finish (RT_AGENTS (source), result, &error);

  rt_call_finish (call, rt_call_describe_agent (agent), error);
}

static JsonNode *
start (RtCall *call, GError **error)
{
  g_autoptr (RtTask) task = rt_call_dup_task (call);

  rt_agents_start_async (rt_call_get_agents (call), task, rt_call_get_cancellable (call),
                         started_cb, g_object_ref (call));
  return NULL;
}

static void
return_if_settled_cb (RtCall *call, RtAgent *agent)
{
  if (rt_agent_is_settled (agent))
    rt_call_return (call, rt_call_describe_agent (agent));
}

static JsonNode *
wait_for (RtCall *call, GError **error)
{
  RtAgent *agent = rt_call_get_agent (call, error);

  if (agent == NULL)
    return NULL;
  g_signal_connect_object (agent, "changed", G_CALLBACK (return_if_settled_cb), call,
                           G_CONNECT_SWAPPED);
  return_if_settled_cb (call, agent);
  return NULL;
}

static gboolean
parse_verdict (const char *word, RtVerdict *verdict, GError **error)
{
  static const char *const words[] = {
    [RT_VERDICT_ALLOW] = "allow", [RT_VERDICT_ALWAYS] = "always", [RT_VERDICT_DENY] = "deny"
  };

  for (*verdict = 0; *verdict < G_N_ELEMENTS (words); (*verdict)++)
    if (g_strcmp0 (word, words[*verdict]) == 0)
      return TRUE;
  return rt_fail (error, RT_ERROR_USAGE,
                  _ ("Answer with allow, always or deny, or with --choice for a question"));
}

static JsonNode *
answer (RtCall *call, GError **error)
{
  g_auto (GStrv) choices = rt_json_dup_strv (rt_json_array (rt_call_get_args (call), "choices"));
  const char *word = rt_call_get_string (call, "verdict");
  RtAnswer given = { .message = rt_call_get_string (call, "message"),
                     .choices = (const char *const *) choices };
  RtAgent *agent;

  if (!parse_verdict (word == NULL && choices[0] != NULL ? "allow" : word, &given.verdict, error))
    return NULL;
  agent = rt_call_get_agent (call, error);
  return agent != NULL
                 && rt_agent_answer (agent, rt_call_get_string (call, "request"), &given, error)
             ? rt_call_describe_agent (agent)
             : NULL;
}

static void
said_cb (GObject *agent, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;

  if (rt_agent_say_finish (RT_AGENT (agent), result, &error))
    rt_call_return (call, rt_call_describe_agent (RT_AGENT (agent)));
  else
    rt_call_return_error (call, error);
}

static JsonNode *
say (RtCall *call, GError **error)
{
  RtMessage message = { rt_call_get_string (call, "text"), rt_call_get_images (call) };
  RtAgent *agent = rt_call_get_agent (call, error);

  if (agent != NULL)
    rt_agent_say_async (agent, &message, said_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
resume (RtCall *call, GError **error)
{
  RtAgent *agent = rt_call_get_agent (call, error);

  return agent != NULL
                 && rt_agent_resume (agent, rt_json_bool (rt_call_get_args (call), "fresh"), error)
             ? rt_call_describe_agent (agent)
             : NULL;
}

static void
return_if_stopped_cb (RtCall *call, RtAgent *agent)
{
  if (!rt_agent_is_stopping (agent))
    rt_call_return (call, rt_call_describe_agent (agent));
}

static void
return_once_stopped (RtCall *call, RtAgent *agent)
{
  g_signal_connect_object (agent, "changed", G_CALLBACK (return_if_stopped_cb), call,
                           G_CONNECT_SWAPPED);
  return_if_stopped_cb (call, agent);
}

static JsonNode *
stop (RtCall *call, GError **error)
{
  RtAgent *agent = rt_call_get_agent (call, error);

  if (agent == NULL)
    return NULL;
  rt_agent_stop (agent);
  return_once_stopped (call, agent);
  return NULL;
}

static void
archived_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;

  if (rt_store_flush_finish (result, &error))
    return_once_stopped (call, g_object_get_data (G_OBJECT (call), "agent"));
  else
    rt_call_return_error (call, error);
}

static JsonNode *
archive (RtCall *call, GError **error)
{
  RtAgent *agent = rt_call_get_agent (call, error);

  if (agent == NULL)
    return NULL;
  rt_agent_set_archived (agent, !rt_json_bool (rt_call_get_args (call), "undo"));
  g_object_set_data (G_OBJECT (call), "agent", agent);
  rt_agent_flush_async (agent, archived_cb, g_object_ref (call));
  return NULL;
}

const RtOperation rt_agent_operations[] = {
  { "agents.list", list, RT_CALLERS_READING },      { "agents.show", show, RT_CALLERS_READING },
  { "agents.wait", wait_for, RT_CALLERS_READING },  { "agents.start", start, RT_CALLERS_OWNING },
  { "agents.answer", answer, RT_CALLERS_OWNING },   { "agents.say", say, RT_CALLERS_OWNING },
  { "agents.resume", resume, RT_CALLERS_OWNING },   { "agents.stop", stop, RT_CALLERS_OWNING },
  { "agents.archive", archive, RT_CALLERS_OWNING }, { NULL },
};
