#include "api/plugins/ask-to-run.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define ASK_KEY "ask"

static void
return_if_answered_cb (RtCall *call, RtAsks *asks)
{
  const char *id = g_object_get_data (G_OBJECT (call), ASK_KEY);
  JsonObject *ask = rt_asks_find (asks, id, NULL);
  gboolean approved = rt_ask_is_approved (ask);

  if (ask != NULL && rt_json_string (ask, "answer") == NULL)
    return;
  g_signal_handlers_disconnect_by_data (asks, call);
  g_signal_handlers_disconnect_by_data (rt_call_get_cancellable (call), call);
  rt_asks_settle (asks, id);
  rt_call_return (
      call, rt_json_take_object (rt_json_build ("approved", rt_json_of_bool (approved), NULL)));
}

/* Nobody waits for the answer any more. */
static void
withdraw_cb (RtCall *call)
{
  rt_asks_answer (rt_call_get_asks (call), g_object_get_data (G_OBJECT (call), ASK_KEY), FALSE,
                  NULL);
}

static char *
phrase_question (RtCall *call, const char *command)
{
  g_auto (GStrv) shells = rt_json_dup_strv (rt_json_array (rt_call_get_args (call), "shells"));
  g_autofree char *lines = g_strjoinv ("\n", shells);
  g_autofree char *question =
      g_strdup_printf (_ ("/%s needs to run this first:\n%s"), command, lines);

  return rt_text_reveal (question);
}

JsonNode *
rt_call_ask_to_run (RtCall *call, GError **error)
{
  RtAsks *asks = rt_call_get_asks (call);
  RtAgent *agent = rt_call_get_calling_agent (call);
  const char *name = rt_call_require_string (call, "name", error);
  const char *command = name != NULL ? rt_call_require_string (call, "command", error) : NULL;
  g_autofree char *question = NULL;
  const char *id;

  if (command == NULL || rt_plugins_find (rt_call_get_plugins (call), name, error) == NULL)
    return NULL;
  if (agent == NULL)
    return rt_call_done (rt_fail (error, RT_ERROR_REFUSED, "Only an agent can ask this"));
  question = phrase_question (call, command);
  if ((id = rt_asks_add (asks, name, agent, question, NULL, error)) == NULL)
    return NULL;
  g_object_set_data_full (G_OBJECT (call), ASK_KEY, g_strdup (id), g_free);
  g_signal_connect_object (asks, "changed", G_CALLBACK (return_if_answered_cb), call,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_call_get_cancellable (call), "cancelled", G_CALLBACK (withdraw_cb),
                           call, G_CONNECT_SWAPPED);
  return NULL;
}
