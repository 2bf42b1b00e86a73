/* What Away mode decided, in away-log.jsonl. */
#include "away/away-private.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/paths.h"
#include "claude/log-reader.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define FORMAT 1
#define MAX_SHOWN 1000

/* Room for MAX_SHOWN decisions of any usual length. */
#define TAIL_BYTES (768 << 10)

static void
remember (RtAway *self, JsonObject *decision)
{
  json_array_add_element (self->log, rt_json_of_object (decision));
  if (json_array_get_length (self->log) > MAX_SHOWN)
    json_array_remove_element (self->log, 0);
}

JsonArray *
rt_away_get_log (RtAway *self)
{
  g_autofree char *path = rt_home_path ("away-log.jsonl", NULL);
  g_autoptr (RtLogBatch) batch = NULL;
  struct stat info;

  if (self->log != NULL)
    return self->log;
  self->log = json_array_new ();
  batch = rt_log_read (path, stat (path, &info) == 0 ? MAX (info.st_size - TAIL_BYTES, 0) : 0,
                       G_MAXUINT);
  for (guint i = 0; i < batch->lines->len; i++)
    if (rt_json_int (g_array_index (batch->lines, RtLogLine, i).json, "format") == FORMAT)
      remember (self, g_array_index (batch->lines, RtLogLine, i).json);
  return self->log;
}

static gboolean
is_logged (RtAway *self, JsonObject *decision)
{
  JsonArray *log = rt_away_get_log (self);

  for (guint i = rt_json_length (log); i-- > 0;)
    if (rt_json_string_is (rt_json_object_at (log, i), "request",
                           rt_json_string (decision, "request")))
      return rt_json_string_is (rt_json_object_at (log, i), "decision",
                                rt_json_string (decision, "decision"));
  return FALSE;
}

/* Decisions are numbered, since their times go back when the clock does. */
static gint64
get_last_number (RtAway *self)
{
  JsonArray *log = rt_away_get_log (self);
  JsonObject *last =
      rt_json_length (log) > 0 ? rt_json_object_at (log, rt_json_length (log) - 1) : NULL;

  return MAX (rt_json_int (last, "number"), rt_json_int (rt_away_get_state (self), "summaryAfter"));
}

gboolean
rt_away_log (RtAway *self, JsonObject *taken, GError **error)
{
  g_autoptr (JsonObject) decision = taken;
  g_autofree char *path = rt_home_path ("away-log.jsonl", NULL);
  g_autofree char *line = NULL;

  /* An open prompt is judged again after a restart, or a change of the list. */
  if (is_logged (self, decision))
    return TRUE;
  json_object_set_int_member (decision, "number", get_last_number (self) + 1);
  json_object_set_int_member (decision, "time", rt_clock_now ());
  json_object_set_int_member (decision, "format", FORMAT);
  line = rt_json_print_object (decision, FALSE);
  if (rt_file_append_line (path, line, error) < 0)
    return FALSE;
  remember (self, decision);
  rt_away_emit_changed (self);
  return TRUE;
}

static void
add_count (GString *summary, const char *format, guint count)
{
  if (count == 0)
    return;
  if (summary->len > 0)
    g_string_append (summary, " · ");
  g_string_append_printf (summary, format, count);
}

char *
rt_away_dup_summary (RtAway *self)
{
  JsonObject *state = rt_away_get_state (self);
  gint64 after = rt_json_int (state, "summaryAfter");
  JsonArray *log = rt_json_object (state, "period") != NULL ? rt_away_get_log (self) : NULL;
  g_autoptr (GHashTable) counted = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) summary = g_string_new (NULL);
  guint edits = 0, commands = 0, questions = 0, left = 0;

  for (guint i = rt_json_length (log); i-- > 0;)
    {
      JsonObject *decision = rt_json_object_at (log, i);
      const char *request = rt_json_string (decision, "request");

      if (rt_json_int (decision, "number") <= after || request == NULL
          || !g_hash_table_add (counted, (char *) request))
        continue;
      if (rt_json_string_is (decision, "decision", "left"))
        left++;
      else if (rt_json_string_is (decision, "kind", "edit"))
        edits++;
      else if (rt_json_string_is (decision, "kind", "command"))
        commands++;
      else
        questions++;
    }
  add_count (summary, ngettext ("%u edit allowed", "%u edits allowed", edits), edits);
  add_count (summary, ngettext ("%u command allowed", "%u commands allowed", commands), commands);
  add_count (summary, ngettext ("%u question answered", "%u questions answered", questions),
             questions);
  add_count (summary, ngettext ("%u request left for you", "%u requests left for you", left), left);
  return summary->len > 0 ? g_strdup (summary->str) : NULL;
}

gboolean
rt_away_restart_summary (RtAway *self, GError **error)
{
  return rt_away_set_state (self, "summaryAfter", rt_json_of_int (get_last_number (self)), error);
}

void
rt_away_dismiss_summary (RtAway *self)
{
  rt_away_restart_summary (self, NULL);
}
