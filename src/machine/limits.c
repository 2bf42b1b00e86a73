#include "machine/limits.h"

#include <glib/gi18n.h>

static const struct
{
  const char *key;
  const char *name;
} windows[] = {
  { "five_hour", N_ ("Five-hour limit") },
  { "seven_day", N_ ("Weekly limit") },
  { "seven_day_opus", N_ ("Weekly limit for Opus") },
  { "seven_day_sonnet", N_ ("Weekly limit for Sonnet") },
  { "overage", N_ ("Extra usage") },
};

/* Use only grows until a reset, so the newest report has the latest reset and then the most use. */
static void
take_newer (RtLimit *limit, JsonObject *window)
{
  gint64 resets = rt_json_int (window, "resetsAt");
  double used = -1;

  if (rt_json_member (window, "utilization") != NULL)
    used = CLAMP (rt_json_double (window, "utilization"), 0, 1);
  if (rt_json_string_is (window, "status", "rejected"))
    used = 1;
  if (resets > limit->resets || (resets == limit->resets && used > limit->used))
    *limit = (RtLimit){ limit->name, used, resets };
}

GArray *
rt_limits_list (RtAgents *agents)
{
  GArray *limits = g_array_new (FALSE, FALSE, sizeof (RtLimit));

  for (guint i = 0; i < G_N_ELEMENTS (windows); i++)
    {
      RtLimit limit = { _ (windows[i].name), -1 };

      for (guint j = 0; j < g_list_model_get_n_items (G_LIST_MODEL (agents)); j++)
        {
          g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (agents), j);
          JsonObject *report = rt_agent_get_session (agent)->plan_limit;

          /* The report itself is about whichever limit is nearest. */
          if (rt_json_string_is (report, "rateLimitType", windows[i].key))
            take_newer (&limit, report);
          take_newer (&limit,
                      rt_json_object (rt_json_object (report, "unifiedWindows"), windows[i].key));
        }
      if (limit.resets > g_get_real_time () / G_USEC_PER_SEC)
        g_array_append_val (limits, limit);
    }
  return limits;
}

char *
rt_limit_describe_reset (const RtLimit *self)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (self->resets);

  if (then == NULL)
    return g_strdup ("");
  if (g_date_time_get_day_of_year (then) == g_date_time_get_day_of_year (now))
    return g_date_time_format (then, _ ("Resets today at %H:%M"));
  return g_date_time_format (then, _ ("Resets %A, %-d %B at %H:%M"));
}
