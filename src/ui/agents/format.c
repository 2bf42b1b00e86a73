#include "ui/agents/format.h"

#include "base/text.h"

#include <glib/gi18n.h>

void
rt_format_append (GString *line, const char *part)
{
  g_autofree char *shown = rt_text_reveal_line (part);

  if (*shown != '\0')
    rt_text_append_item (line, " · ", shown);
}

char *
rt_format_checkout (RtAgent *agent)
{
  GString *line = g_string_new (NULL);

  rt_format_append (line, rt_agent_get_project_name (agent));
  rt_format_append (line, rt_agent_get_branch (agent));
  return g_string_free (line, FALSE);
}

char *
rt_format_place (RtAgent *agent)
{
  const char *plugin = rt_agent_get_plugin (agent);
  g_autofree char *starter = plugin != NULL ? g_strdup_printf (_ ("Started by %s"), plugin) : NULL;
  g_autofree char *checkout = rt_format_checkout (agent);
  GString *line = g_string_new (checkout);

  rt_format_append (line, starter);
  return g_string_free (line, FALSE);
}

char *
rt_format_cost (RtAgent *agent)
{
  double cost = rt_agent_get_cost (agent);

  return cost > 0 ? rt_cost_format (cost) : g_strdup ("");
}

char *
rt_format_time (gint64 milliseconds)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (milliseconds / 1000);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (then == NULL)
    return g_strdup ("");
  if (g_date_time_get_year (then) != g_date_time_get_year (now))
    return g_date_time_format (then, "%x");

  /* Translators: formats of strftime, for a time today and for a day of this year. */
  return g_date_time_format (
      then, g_date_time_get_day_of_year (then) == g_date_time_get_day_of_year (now) ? _ ("%H:%M")
                                                                                    : _ ("%b %-d"));
}
