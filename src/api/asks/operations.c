#include "api/operations.h"

#include "base/error.h"

#include <glib/gi18n.h>

static JsonNode *
list (RtCall *call, GError **error)
{
  return rt_json_take_array (rt_asks_list (rt_call_get_asks (call), NULL));
}

static JsonNode *
answer (RtCall *call, GError **error)
{
  gboolean approve = rt_ask_is_approved (rt_call_get_args (call));

  if (!approve && !rt_json_string_is (rt_call_get_args (call), "answer", "reject"))
    return rt_call_done (rt_fail (error, RT_ERROR_USAGE, _ ("Answer with approve or reject")));
  return rt_call_done (
      rt_asks_answer (rt_call_get_asks (call), rt_call_get_string (call, "id"), approve, error));
}

static void
return_if_answered_cb (RtCall *call)
{
  GError *error = NULL;
  JsonObject *ask = rt_asks_find (rt_call_get_asks (call), rt_call_get_string (call, "id"), &error);
  const char *given = rt_json_string (ask, "answer");

  if (ask == NULL)
    rt_call_return_error (call, error);
  else if (given != NULL)
    rt_call_return (
        call, rt_json_take_object (rt_json_build ("answer", rt_json_of_string (given), NULL)));
}

static JsonNode *
wait_for (RtCall *call, GError **error)
{
  g_signal_connect_object (rt_call_get_asks (call), "changed", G_CALLBACK (return_if_answered_cb),
                           call, G_CONNECT_SWAPPED);
  return_if_answered_cb (call);
  return NULL;
}

const RtOperation rt_ask_operations[] = {
  { "asks.list", list, RT_CALLERS_OWNING },
  { "asks.answer", answer, RT_CALLERS_OWNING },
  { "asks.wait", wait_for, RT_CALLERS_READING },
  { NULL },
};
