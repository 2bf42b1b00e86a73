#include "phone/operations.h"

#include "base/error.h"
#include "phone/phone.h"

#include <glib/gi18n.h>

static RtPhone *
get_phone (RtCall *call)
{
  return rt_phone_for (rt_call_get_engine (call));
}

static RtPairing *
get_pairing (RtCall *call)
{
  return rt_phone_get_pairing (get_phone (call));
}

static JsonNode *
status (RtCall *call, GError **error)
{
  JsonObject *json = rt_phone_to_json (get_phone (call));
  g_autofree char *alerts =
      rt_phone_alerts_dup_status_line (rt_phone_get_alerts (get_phone (call)));

  json_object_set_string_member (json, "alerts", alerts);
  return rt_json_take_object (json);
}

static void
switched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;

  rt_phone_switch_finish (result, &error);
  rt_call_finish (call, status (call, NULL), error);
}

/* Unless it is told how, it keeps the way that it is on in. */
static JsonNode *
turn_on (RtCall *call, GError **error)
{
  g_autoptr (JsonObject) now = rt_phone_to_json (get_phone (call));
  gboolean is_told =
      rt_call_get_string (call, "way") != NULL || rt_call_get_string (call, "listen") != NULL;

  rt_phone_switch_async (get_phone (call), is_told ? rt_call_get_args (call) : now, switched_cb,
                         g_object_ref (call));
  return NULL;
}

static JsonNode *
turn_off (RtCall *call, GError **error)
{
  rt_phone_switch_async (get_phone (call), NULL, switched_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
pair (RtCall *call, GError **error)
{
  return rt_phone_start_pairing (get_phone (call), error)
             ? rt_json_of_object (rt_pairing_get_offer (get_pairing (call)))
             : NULL;
}

static void
return_if_requested_cb (RtCall *call, RtPairing *pairing)
{
  if (rt_pairing_get_request (pairing) != NULL)
    rt_call_return (call, rt_json_of_object (rt_pairing_get_request (pairing)));
  else if (rt_pairing_get_offer (pairing) == NULL)
    rt_call_return_error (
        call, g_error_new_literal (RT_ERROR, RT_ERROR_NOT_FOUND,
                                   _ ("No pairing is open. A code ends after 5 minutes, or 5 wrong "
                                      "tries. “ratchet phone pair” makes another.")));
}

static JsonNode *
wait_for_request (RtCall *call, GError **error)
{
  g_signal_connect_object (get_pairing (call), "changed", G_CALLBACK (return_if_requested_cb), call,
                           G_CONNECT_SWAPPED);
  return_if_requested_cb (call, get_pairing (call));
  return NULL;
}

static JsonNode *
confirm (RtCall *call, GError **error)
{
  const char *check = rt_call_require_string (call, "check", error);

  return rt_call_done (check != NULL && rt_pairing_confirm (get_pairing (call), check, error));
}

static JsonNode *
decline (RtCall *call, GError **error)
{
  rt_pairing_end (get_pairing (call));
  return rt_call_done (TRUE);
}

static JsonNode *
list (RtCall *call, GError **error)
{
  JsonArray *devices = rt_devices_list (rt_phone_get_devices (get_phone (call)), error);

  return devices != NULL ? rt_json_take_array (devices) : NULL;
}

/* A phone can only unpair itself. */
static JsonNode *
revoke_device (RtCall *call, GError **error)
{
  const RtCaller *caller = rt_call_get_caller (call);
  const char *id =
      caller->kind == RT_CALLER_PHONE ? caller->name : rt_call_require_string (call, "id", error);

  return rt_call_done (id != NULL
                       && rt_devices_revoke (rt_phone_get_devices (get_phone (call)), id, error));
}

static void
tested_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;

  rt_phone_alerts_test_finish (result, &error);
  rt_call_finish (call, status (call, NULL), error);
}

static JsonNode *
test_alert (RtCall *call, GError **error)
{
  rt_phone_alerts_test_async (rt_phone_get_alerts (get_phone (call)), tested_cb,
                              g_object_ref (call));
  return NULL;
}

const RtOperation rt_phone_operations[] = {
  { "phone.status", status, RT_CALLERS_OWNING },
  { "phone.test", test_alert, RT_CALLERS_OWNING },
  { "phone.unpair", revoke_device, RT_CALLER_PHONE },
  { "phone.on", turn_on, RT_CALLER_OWNER },
  { "phone.off", turn_off, RT_CALLER_OWNER },
  { "phone.pair", pair, RT_CALLER_OWNER },
  { "phone.request", wait_for_request, RT_CALLER_OWNER },
  { "phone.confirm", confirm, RT_CALLER_OWNER },
  { "phone.decline", decline, RT_CALLER_OWNER },
  { "phone.list", list, RT_CALLER_OWNER },
  { "phone.revoke", revoke_device, RT_CALLER_OWNER },
  { NULL },
};
