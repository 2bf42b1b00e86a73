#include "api/operations.h"

#include "base/error.h"

#define MAX_WAIT_SECONDS 86400

static RtAllowance *
get_allowance (RtCall *call)
{
  return rt_engine_get_allowance (rt_call_get_engine (call));
}

static void
reply (RtCall *call, const RtAllowanceAnswer *answer)
{
  g_signal_handlers_disconnect_by_data (get_allowance (call), call);
  rt_call_return (call, rt_json_take_object (rt_json_build (
                            "granted", rt_json_of_bool (answer != NULL && answer->granted), "text",
                            answer != NULL ? rt_json_of_string (answer->text) : NULL, NULL)));
}

static void
answered_cb (RtCall *call, RtAllowanceAnswer *answer)
{
  if (!g_str_equal (answer->id, g_object_get_data (G_OBJECT (call), "ask"))
      || g_cancellable_is_cancelled (rt_call_get_cancellable (call)))
    return;
  answer->heard = TRUE;
  reply (call, answer);
}

static gboolean
give_up_cb (gpointer call)
{
  reply (call, NULL);
  return G_SOURCE_REMOVE;
}

static void
asked_cb (GObject *allowance, GAsyncResult *result, gpointer data)
{
  g_autoptr (RtCall) call = data;
  gint64 seconds = CLAMP (rt_json_int (rt_call_get_args (call), "wait"), 0, MAX_WAIT_SECONDS);
  g_autoptr (GSource) timeout = g_timeout_source_new (seconds * 1000);
  GError *error = NULL;
  char *id = rt_allowance_ask_finish (result, &error);

  if (id == NULL)
    {
      rt_call_return_error (call, error);
      return;
    }
  g_object_set_data_full (G_OBJECT (call), "ask", id, g_free);
  g_signal_connect_object (allowance, "answered", G_CALLBACK (answered_cb), call,
                           G_CONNECT_SWAPPED);
  g_source_set_closure (timeout, g_cclosure_new_object (G_CALLBACK (give_up_cb), G_OBJECT (call)));
  g_source_attach (timeout, NULL);
  rt_call_emit (call, rt_json_of_string (id));
}

/* Emits the ask's id, then waits up to "wait" seconds. Gives {"granted"}, with a "text" if there
 * was an answer. A later answer reaches the agent as a message. */
static JsonNode *
ask (RtCall *call, GError **error)
{
  RtAgent *agent = rt_call_get_calling_agent (call);
  const char *folder, *target, *reason;

  if (agent == NULL)
    rt_fail (error, RT_ERROR_REFUSED, "Only an agent that ratchet runs can ask for room");
  else if ((folder = rt_call_require_string (call, "folder", error)) != NULL
           && (target = rt_call_require_string (call, "target", error)) != NULL
           && (reason = rt_call_require_string (call, "reason", error)) != NULL)
    rt_allowance_ask_async (get_allowance (call), agent, folder, target,
                            rt_json_int (rt_call_get_args (call), "lines"), reason, asked_cb,
                            g_object_ref (call));
  return NULL;
}

const RtOperation rt_budget_operations[] = {
  { "budget.ask", ask, RT_CALLER_PROGRAM },
  { NULL },
};
