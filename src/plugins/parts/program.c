#include "plugins/parts/program.h"

#include <glib/gi18n.h>

static void
output_cb (RtPlugin *plugin, const char *line)
{
  rt_plugin_log (plugin, "%s", line);
}

void
rt_program_log_output (RtKept *kept, RtPlugin *plugin)
{
  g_signal_connect_object (kept, "out", G_CALLBACK (output_cb), plugin, G_CONNECT_SWAPPED);
  g_signal_connect_object (kept, "err", G_CALLBACK (output_cb), plugin, G_CONNECT_SWAPPED);
}

char *
rt_program_describe_exit (RtKept *kept)
{
  if (rt_kept_get_exit_signal (kept) != 0)
    /* Translators: this and “exited with code %d” follow a subject, such as “The helper”. */
    return g_strdup_printf (_ ("was ended (%s)"), g_strsignal (rt_kept_get_exit_signal (kept)));
  return g_strdup_printf (_ ("exited with code %d"), rt_kept_get_exit_code (kept));
}
