#include "settings/hours.h"

#include "base/error.h"

#include <glib/gi18n.h>

#define DAY (24 * 60)
#define TIME "\\s*([01]?[0-9]|2[0-3]|24(?![:.](?!00)))(?:[:.]([0-5][0-9]))?\\s*"

static int
read_time (GMatchInfo *match, int group)
{
  g_autofree char *hour = g_match_info_fetch (match, group);
  g_autofree char *minute = g_match_info_fetch (match, group + 1);

  return (int) (g_ascii_strtoll (hour, NULL, 10) * 60
                + (minute != NULL ? g_ascii_strtoll (minute, NULL, 10) : 0))
         % DAY;
}

gboolean
rt_hours_parse (const char *text, RtHours *hours, GError **error)
{
  g_autoptr (GRegex) pattern = g_regex_new ("^" TIME "[-–]" TIME "$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (pattern, text, 0, &match))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("Give a start and an end on the 24-hour clock, such as 22:00-07:00"));
  *hours = (RtHours){ read_time (match, 1), read_time (match, 3) };
  return hours->from != hours->until
         || rt_fail (error, RT_ERROR_USAGE, _ ("The start and the end must be different times"));
}

int
rt_hours_get_remaining (const RtHours *self, int minute)
{
  int length = (self->until - self->from + DAY) % DAY;
  int passed = (minute - self->from + DAY) % DAY;

  return MAX (length - passed, 0);
}
