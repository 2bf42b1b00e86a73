#include "transcript/decode-private.h"

#include "base/text.h"
#include "transcript/replay.h"
#include "transcript/skim.h"

#include <glib/gi18n.h>

#define ENTRY_OVERHEAD 512

static gint64
read_time (JsonObject *json)
{
  const char *stamp = rt_json_string (json, "timestamp");
  g_autoptr (GDateTime) time = stamp != NULL ? g_date_time_new_from_iso8601 (stamp, NULL) : NULL;

  return time != NULL
             ? g_date_time_to_unix (time) * 1000 + g_date_time_get_microsecond (time) / 1000
             : rt_json_int (json, "time");
}

RtEntry *
rt_line_add (RtLine *line, RtEntryKind kind, char *text)
{
  RtEntry *entry = rt_entry_new (kind);
  const char *task = rt_json_string (line->json, "task_description");

  entry->line = line->span;
  entry->id = line->span.start + line->count++;
  entry->time = read_time (line->json);
  entry->text = text;
  entry->cut = line->cut && text != NULL && g_str_has_suffix (text, "…");
  entry->weight = ENTRY_OVERHEAD + (text != NULL ? strlen (text) : 0);
  entry->parent_id = g_strdup (rt_json_string (line->json, "parent_tool_use_id"));
  if (entry->parent_id != NULL)
    entry->subagent = rt_text_summarize (task != NULL ? task : _ ("Subagent"), 80);
  g_ptr_array_add (line->entries, entry);
  return entry;
}

static void
add_notice (RtLine *line, const char *text)
{
  rt_line_add (line, RT_ENTRY_NOTICE, g_strdup (text));
}

static void
decode_said (RtLine *line)
{
  JsonArray *images = rt_json_array (line->json, "images");
  const char *text = rt_json_string (line->json, "text");
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  RtEntry *entry;

  if (text == NULL || rt_json_bool (line->json, "nudge"))
    return;
  entry = rt_line_add (line, RT_ENTRY_SAID, g_strdup (text));
  entry->plugin = g_strdup (rt_json_string (line->json, "plugin"));
  for (guint i = 0; i < rt_json_length (images); i++)
    {
      const char *file = rt_json_string (rt_json_object_at (images, i), "file");

      if (file != NULL && strchr (file, '/') == NULL)
        g_strv_builder_add (files, file);
    }
  if (images != NULL)
    entry->images = g_strv_builder_end (files);
}

static void
append_choice_cb (JsonObject *answers, const char *question, JsonNode *node, gpointer data)
{
  GString *text = data;

  if (rt_json_node_string (node) != NULL)
    g_string_append_printf (text, "%s%s — %s", text->len > 0 ? "\n" : "", question,
                            rt_json_node_string (node));
}

static gboolean
is_by_away_mode (RtLine *line)
{
  return rt_json_string_is (line->json, "by", "away");
}

static char *
word_verdict (RtLine *line)
{
  g_autoptr (RtSession) session = rt_replay_before (line->log, line->span);
  /* Translators: this, “the question” and “the plan” go into “Allowed %s” and “Denied %s”. */
  const char *what = _ ("the request");

  for (guint i = 0; i < session->prompts->len; i++)
    {
      RtPrompt *prompt = session->prompts->pdata[i];
      const char *const names[] = { [RT_PROMPT_PERMISSION] = rt_prompt_get_tool (prompt),
                                    [RT_PROMPT_QUESTION] = _ ("the question"),
                                    [RT_PROMPT_PLAN] = _ ("the plan") };

      if (rt_json_string_is (line->json, "request_id", rt_prompt_get_id (prompt)))
        what = names[rt_prompt_get_kind (prompt)];
    }
  if (is_by_away_mode (line))
    return g_strdup_printf (_ ("Away mode allowed %s"), what);
  if (rt_json_string_is (line->json, "verdict", "always"))
    return g_strdup_printf (_ ("Allowed %s, and will from now on"), what);
  if (rt_json_string_is (line->json, "verdict", "allow"))
    return g_strdup_printf (_ ("Allowed %s"), what);
  if (rt_text_is_blank (rt_json_string (line->json, "message")))
    return g_strdup_printf (_ ("Denied %s"), what);
  return g_strdup_printf (_ ("Denied %1$s: %2$s"), what, rt_json_string (line->json, "message"));
}

static void
decode_answered (RtLine *line)
{
  JsonObject *answers = rt_json_object (line->json, "answers");
  GString *choices;

  if (answers == NULL)
    {
      rt_line_add (line, RT_ENTRY_ANSWER, word_verdict (line));
      return;
    }
  choices = g_string_new (is_by_away_mode (line) ? _ ("Away mode answered:") : NULL);
  json_object_foreach_member (answers, append_choice_cb, choices);
  rt_line_add (line, RT_ENTRY_ANSWER, g_string_free (choices, FALSE));
}

static void
decode_resume (RtLine *line)
{
  add_notice (line, rt_json_bool (line->json, "fresh") ? _ ("Started a fresh conversation")
                                                       : _ ("Resumed"));
}

static void
decode_end (RtLine *line)
{
  if (rt_json_bool (line->json, "stop"))
    add_notice (line, _ ("Stopped"));
}

static void
add_failure (RtLine *line)
{
  g_autoptr (RtSession) session = rt_replay_before (line->log, line->span);
  g_autofree char *known = g_strdup (session->error);

  rt_replay_apply (session, line->json);
  if (session->error != NULL && g_strcmp0 (known, session->error) != 0)
    rt_line_add (line, RT_ENTRY_ERROR, g_strdup (session->error));
}

static void
decode_exit (RtLine *line)
{
  rt_line_add (line, RT_ENTRY_RESULT, NULL)->state = RT_TOOL_STOPPED;
  add_failure (line);
}

static void
decode_result (RtLine *line)
{
  if (rt_json_bool (line->json, "is_error"))
    add_failure (line);
}

/* The card counts the later attempts. */
static void
decode_retry (RtLine *line)
{
  g_autoptr (RtSession) session = rt_session_new (NULL);

  if (rt_json_int (line->json, "attempt") != 1)
    return;
  session->launched = session->running = TRUE;
  rt_replay_apply (session, line->json);
  add_notice (line, session->activity);
}

static void
decode_fallback (RtLine *line)
{
  const char *model = rt_json_string (line->json, "fallback_model");

  if (model != NULL)
    rt_line_add (line, RT_ENTRY_NOTICE, g_strdup_printf (_ ("Switched to the model %s"), model));
}

/* Without this, a prompt that a hook has refused would just end. */
static void
decode_information (RtLine *line)
{
  const char *reason =
      rt_json_string (rt_json_object (line->json, "prompt_submit_outcome"), "reason");

  if (reason == NULL)
    reason = rt_json_string (line->json, "content");
  if (reason != NULL && rt_json_bool (line->json, "prevent_continuation"))
    rt_line_add (line, RT_ENTRY_NOTICE, g_strdup_printf (_ ("A hook blocked this: %s"), reason));
}

static void
decode_compaction (RtLine *line)
{
  add_notice (line, _ ("Shortened the conversation to make room"));
}

static void
decode_reset (RtLine *line)
{
  add_notice (line, _ ("Cleared the conversation"));
}

gsize
rt_decode_line (RtLogFile *log, RtSpan span, const char *cwd, gboolean whole, GPtrArray *entries)
{
  static const struct
  {
    const char *type;
    const char *subtype;
    void (*decode) (RtLine *line);
  } kinds[] = {
    { "assistant", NULL, rt_decode_assistant },
    { "user", NULL, rt_decode_user },
    { "result", NULL, decode_result },
    { "conversation_reset", NULL, decode_reset },
    { "system", "task_notification", rt_decode_task_end },
    { "system", "api_retry", decode_retry },
    { "system", "model_fallback", decode_fallback },
    { "system", "informational", decode_information },
    { "system", "compact_boundary", decode_compaction },
    { "ratchet", "said", decode_said },
    { "ratchet", "answered", decode_answered },
    { "ratchet", "resume", decode_resume },
    { "ratchet", "end", decode_end },
    { "ratchet", "exit", decode_exit },
  };
  RtLine line = { log, cwd, span, .entries = entries };
  g_autoptr (JsonObject) json =
      whole ? rt_log_file_parse (log, span) : rt_log_file_skim (log, span, &line.cut);
  gsize size = span.end - span.start;

  line.json = json;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (rt_json_string_is (json, "type", kinds[i].type)
        && (kinds[i].subtype == NULL || rt_json_string_is (json, "subtype", kinds[i].subtype)))
      kinds[i].decode (&line);

  /* Skimming a byte costs about a hundredth of parsing one. */
  return line.cut ? MIN (size, 2 * RT_SKIM_STRING_BYTES + size / 100) : size;
}
