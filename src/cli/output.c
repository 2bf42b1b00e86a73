#include "cli/output.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static void
write_styled (FILE *stream, RtStyle style, const char *text)
{
  static const char *const codes[] = { NULL, "1", "2", "32", "33", "31" };
  g_autofree char *safe = rt_text_reveal (text);

  if (style != RT_STYLE_PLAIN && isatty (fileno (stream))
      && rt_text_is_blank (g_getenv ("NO_COLOR")))
    fprintf (stream, "\033[%sm%s\033[0m", codes[style], safe);
  else
    fputs (safe, stream);
}

static void G_GNUC_PRINTF (3, 0)
    write_formatted (FILE *stream, RtStyle style, const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);

  write_styled (stream, style, text);
}

void
rt_print (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  write_formatted (stdout, RT_STYLE_PLAIN, format, args);
  va_end (args);
}

void
rt_print_styled (RtStyle style, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  write_formatted (stdout, style, format, args);
  va_end (args);
}

void
rt_print_exact (RtStyle style, const char *text)
{
  if (isatty (STDOUT_FILENO))
    write_styled (stdout, style, text);
  else
    fputs (text, stdout);
}

void
rt_print_indented (RtStyle style, const char *indent, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    rt_print_styled (style, "%s%s\n", indent, lines[i]);
}

void
rt_print_lines (JsonNode *lines)
{
  for (guint i = 0; i < rt_json_length (rt_json_node_array (lines)); i++)
    rt_print ("%s\n", rt_json_string_at (rt_json_node_array (lines), i));
}

void
rt_print_heading (const char *heading)
{
  rt_print_styled (RT_STYLE_BOLD, "\n%s\n", heading);
}

void
rt_print_section (const char *heading, JsonArray *lines)
{
  if (rt_json_length (lines) > 0)
    rt_print_heading (heading);
  for (guint i = 0; i < rt_json_length (lines); i++)
    rt_print_indented (RT_STYLE_PLAIN, "  ", rt_json_string_at (lines, i));
}

void
rt_print_aside (const char *format, ...)
{
  va_list args;

  fflush (stdout);
  va_start (args, format);
  write_formatted (stderr, RT_STYLE_PLAIN, format, args);
  va_end (args);
}

gboolean
rt_print_finish (GError **error)
{
  return (fflush (stdout) == 0 && !ferror (stdout))
         || rt_fail (error, RT_ERROR_FAILED,
                     _ ("Not all of the output could be written. Is the disk full?"));
}

char *
rt_format_minute (gint64 time)
{
  g_autoptr (GDateTime) local = g_date_time_new_from_unix_local (time / 1000);

  return local != NULL ? g_date_time_format (local, "%F %R") : g_strdup ("");
}

void
rt_print_error (const char *format, ...)
{
  va_list args;

  rt_print_aside ("ratchet: ");
  va_start (args, format);
  write_formatted (stderr, RT_STYLE_PLAIN, format, args);
  va_end (args);
  fputc ('\n', stderr);
}

static void
write_json (JsonNode *node, gboolean pretty)
{
  g_autofree char *text = rt_json_print (node, pretty);
  const char *from = text;

  /* JSON allows U+0080 to U+009F raw, but some terminals obey them. */
  for (const char *at = strchr (text, '\xC2'); at != NULL; at = strchr (at + 1, '\xC2'))
    if ((guchar) at[1] < 0xA0)
      {
        printf ("%.*s\\u%04x", (int) (at - from), from, (guchar) at[1]);
        from = at + 2;
      }
  puts (from);
  fflush (stdout);
}

void
rt_print_json (JsonNode *node)
{
  write_json (node, isatty (STDOUT_FILENO));
}

void
rt_print_json_line (JsonNode *node)
{
  write_json (node, FALSE);
}
