#include "api/operations.h"

static RtAway *
get_away (RtCall *call)
{
  return rt_engine_get_away (rt_call_get_engine (call));
}

static JsonNode *
status_if (RtCall *call, gboolean succeeded)
{
  return succeeded ? rt_json_take_object (rt_away_to_json (get_away (call))) : NULL;
}

static JsonNode *
status (RtCall *call, GError **error)
{
  return status_if (call, TRUE);
}

static JsonNode *
turn_on (RtCall *call, GError **error)
{
  const char *duration = rt_call_get_string (call, "for");
  const char *clock_time = rt_call_get_string (call, "until");
  gint64 until = 0;

  if (duration != NULL || clock_time != NULL)
    {
      until = duration != NULL ? rt_away_parse_duration (duration, error)
                               : rt_away_parse_clock_time (clock_time, error);
      if (until == 0)
        return NULL;
    }
  return status_if (call, rt_away_turn_on (get_away (call), until, error));
}

static JsonNode *
turn_off (RtCall *call, GError **error)
{
  return status_if (call, rt_away_turn_off (get_away (call), error));
}

static JsonNode *
allow (RtCall *call, GError **error)
{
  const char *entry = rt_call_require_string (call, "command", error);
  JsonNode *result =
      status_if (call, entry != NULL && rt_away_add_command (get_away (call), entry, error));
  g_autofree char *warning = result != NULL ? rt_away_dup_warning (entry) : NULL;

  if (result != NULL)
    json_object_set_string_member (json_node_get_object (result), "warning", warning);
  return result;
}

static JsonNode *
drop (RtCall *call, GError **error)
{
  const char *entry = rt_call_require_string (call, "command", error);

  return status_if (call, entry != NULL && rt_away_drop_command (get_away (call), entry, error));
}

static JsonNode *
list_log (RtCall *call, GError **error)
{
  return rt_json_of_array (rt_away_get_log (get_away (call)));
}

static JsonNode *
dismiss (RtCall *call, GError **error)
{
  rt_away_dismiss_summary (get_away (call));
  return status_if (call, TRUE);
}

const RtOperation rt_away_operations[] = {
  { "away.status", status, RT_CALLERS_READING },  { "away.log", list_log, RT_CALLERS_READING },
  { "away.on", turn_on, RT_CALLERS_OWNING },      { "away.off", turn_off, RT_CALLERS_OWNING },
  { "away.allow", allow, RT_CALLERS_OWNING },     { "away.drop", drop, RT_CALLERS_OWNING },
  { "away.dismiss", dismiss, RT_CALLERS_OWNING }, { NULL },
};
