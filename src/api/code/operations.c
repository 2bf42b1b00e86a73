#include "api/code/operations.h"

#include "api/operations.h"
#include "api/peer.h"
#include "base/error.h"
#include "base/text.h"
#include "plugins/code/code.h"
#include "plugins/parts/part.h"

#include <glib/gi18n.h>

static void
serve (RtPlugin *plugin, RtChannel *channel, GObject **peer, const RtRequest *request,
       gpointer engine)
{
  RtCaller caller = { RT_CALLER_PLUGIN, rt_plugin_get_name (plugin),
                      (const char *const *) rt_plugin_get_manifest (plugin)->permissions };

  if (*peer == NULL)
    *peer = G_OBJECT (rt_peer_new (engine, channel));
  rt_peer_serve (RT_PEER (*peer), &caller, request);
}

void
rt_code_operations_offer (RtEngine *engine)
{
  rt_plugins_serve_code (rt_engine_get_plugins (engine), serve, engine);
}

RtPlugin *
rt_call_get_calling_plugin (RtCall *call, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (rt_call_get_cancellable (call), error))
    return NULL;
  return rt_plugins_find (rt_call_get_plugins (call), rt_call_get_caller (call)->name, error);
}

static RtAgent *
get_agent (RtCall *call, GError **error)
{
  const char *id = rt_call_require_string (call, "agentId", error);

  return id != NULL ? rt_agents_find (rt_call_get_agents (call), id, error) : NULL;
}

static JsonNode *
note (RtCall *call, GError **error)
{
  RtPlugin *plugin = rt_call_get_calling_plugin (call, error);
  RtAgent *agent = plugin != NULL ? get_agent (call, error) : NULL;
  const char *text = rt_call_get_string (call, "text");

  if (agent == NULL)
    return NULL;
  rt_plugin_note (plugin, agent, rt_text_is_blank (text) ? NULL : text);
  if (!rt_text_is_blank (text))
    rt_plugin_log (plugin, _ ("Note: %s"), text);
  return rt_call_done (TRUE);
}

static JsonNode *
alert (RtCall *call, GError **error)
{
  RtPlugin *plugin = rt_call_get_calling_plugin (call, error);
  const char *text = rt_call_get_string (call, "text");
  RtAgent *agent = NULL;

  if (plugin == NULL
      || (rt_call_get_string (call, "agentId") != NULL
          && (agent = get_agent (call, error)) == NULL))
    return NULL;
  if (rt_text_is_blank (text))
    return rt_call_done (rt_fail (error, RT_ERROR_USAGE, _ ("An alert needs text")));
  rt_plugin_alert (plugin, agent, text);
  return rt_call_done (TRUE);
}

static JsonNode *
awake (RtCall *call, GError **error)
{
  RtPlugin *plugin = rt_call_get_calling_plugin (call, error);

  if (plugin != NULL)
    rt_plugin_hold_awake (plugin, rt_json_bool (rt_call_get_args (call), "on"));
  return rt_call_done (plugin != NULL);
}

static void
ask_saved_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;

  /* Even if the disk is full it is asked, and the owner has been told of that problem. */
  rt_call_return (call, rt_json_of_string (g_object_get_data (G_OBJECT (call), "ask")));
}

static JsonNode *
ask (RtCall *call, GError **error)
{
  RtPlugin *plugin = rt_call_get_calling_plugin (call, error);
  RtAgent *agent = plugin != NULL ? get_agent (call, error) : NULL;
  RtAsks *asks = rt_call_get_asks (call);
  const char *question = rt_call_get_string (call, "question");
  const char *id =
      agent != NULL ? rt_asks_add (asks, rt_plugin_get_name (plugin), agent, question, NULL, error)
                    : NULL;

  if (id == NULL)
    return NULL;
  rt_plugin_log (plugin, _ ("Asked: %s"), question);
  g_object_set_data_full (G_OBJECT (call), "ask", g_strdup (id), g_free);
  rt_asks_flush_async (asks, ask_saved_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
withdraw (RtCall *call, GError **error)
{
  const char *id = rt_call_require_string (call, "askId", error);

  if (id != NULL)
    rt_asks_withdraw (rt_call_get_asks (call), rt_call_get_caller (call)->name, id);
  return rt_call_done (id != NULL);
}

const RtOperation rt_code_operations[] = {
  { "code.note", note, RT_CALLER_PLUGIN, "card.note" },
  { "code.alert", alert, RT_CALLER_PLUGIN, "alert" },
  { "code.awake", awake, RT_CALLER_PLUGIN, "awake" },
  { "code.ask", ask, RT_CALLER_PLUGIN, "ask" },
  { "code.withdraw", withdraw, RT_CALLER_PLUGIN, "ask" },
  { "code.run", rt_code_operation_run, RT_CALLER_PLUGIN, "run" },
  { "code.startAgent", rt_code_operation_start_agent, RT_CALLER_PLUGIN, "agent.start" },
  { "code.startWorktree", rt_code_operation_start_worktree, RT_CALLER_PLUGIN, "worktree" },
  { "code.merge", rt_code_operation_merge, RT_CALLER_PLUGIN, "worktree" },
  { "code.startedAgents", rt_code_operation_list_started, RT_CALLER_PLUGIN, "events" },
  { NULL },
};
