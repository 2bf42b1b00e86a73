/* When the owner will be back, as they type it. */
#include "away/away.h"

#include "base/clock.h"
#include "base/error.h"

#include <glib/gi18n.h>

static double
read_part (GMatchInfo *match, int group)
{
  g_autofree char *number = g_match_info_fetch (match, group);

  return number != NULL ? g_ascii_strtod (g_strdelimit (number, ",", '.'), NULL) : 0;
}

static GMatchInfo *
match_whole (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_EXTENDED, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_steal_pointer (&match) : NULL;
}

gint64
rt_away_parse_duration (const char *text, GError **error)
{
#define PART(unit) "(?: ([0-9]{1,4} (?:[.,][0-9]{1,2})?) \\s* (?:" unit ") \\s* )?"
  g_autoptr (GMatchInfo) match = match_whole ("^\\s*" PART ("d|days?") PART ("h|hours?")
                                                  PART ("m|mins?|minutes?") PART ("s|seconds?") "$",
                                              text);
#undef PART
  double seconds =
      match != NULL
          ? ((read_part (match, 1) * 24 + read_part (match, 2)) * 60 + read_part (match, 3)) * 60
                + read_part (match, 4)
          : 0;

  if (seconds > 0)
    return rt_clock_now () + (gint64) (seconds * 1000);
  return rt_fail (error, RT_ERROR_USAGE,
                  _ ("“%s” is not a length of time. Write it as 2h, 90m or 1h30m."), text);
}

gint64
rt_away_parse_clock_time (const char *text, GError **error)
{
  g_autoptr (GMatchInfo) match =
      match_whole ("^\\s* ([01]?[0-9]|2[0-3]) [:.] ([0-5][0-9]) \\s*$", text);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (match == NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("“%s” is not a time of day. Write it as 18:30."),
                    text);
  for (int days = 0;; days++)
    {
      g_autoptr (GDateTime) day = g_date_time_add_days (now, days);
      g_autoptr (GDateTime) then =
          g_date_time_new_local (g_date_time_get_year (day), g_date_time_get_month (day),
                                 g_date_time_get_day_of_month (day), (int) read_part (match, 1),
                                 (int) read_part (match, 2), 0);

      if (g_date_time_compare (then, now) > 0)
        return g_date_time_to_unix (then) * 1000;
    }
}
