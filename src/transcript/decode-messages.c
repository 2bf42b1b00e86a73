#include "transcript/decode-private.h"

#include "base/text.h"
#include "claude/reply.h"
#include "claude/tools.h"
#include "transcript/skim.h"

#include <glib/gi18n.h>

static JsonArray *
get_blocks (RtLine *line)
{
  return rt_json_array (rt_json_object (line->json, "message"), "content");
}

static char *
dup_subject (RtLine *line, const char *tool, JsonObject *input)
{
  static const char *const keys[] = { "subject", "query", "description" };
  const char *subject = rt_tool_get_subject (tool, input);
  g_autofree char *todo = NULL;

  if (subject == NULL && rt_json_string (input, "plan") != NULL)
    return rt_reply_summarize (rt_json_string (input, "plan"), 160);
  if (rt_json_string (input, "taskId") != NULL && rt_json_string (input, "status") != NULL)
    subject = todo = g_strdelimit (g_strdup_printf ("#%s %s", rt_json_string (input, "taskId"),
                                                    rt_json_string (input, "status")),
                                   "_", ' ');
  if (subject == NULL)
    subject =
        rt_json_string (rt_json_object_at (rt_json_array (input, "questions"), 0), "question");
  for (guint i = 0; subject == NULL && i < G_N_ELEMENTS (keys); i++)
    subject = rt_json_string (input, keys[i]);
  if (subject != NULL && line->cwd != NULL && g_str_has_prefix (subject, line->cwd)
      && subject[strlen (line->cwd)] == '/')
    subject += strlen (line->cwd) + 1;
  return rt_text_summarize (subject, 160);
}

static void
add_call (RtLine *line, JsonObject *block)
{
  JsonObject *input = rt_json_object (block, "input");
  const char *id = rt_json_string (block, "id");
  const char *tool = rt_json_string (block, "name");
  RtEntry *entry;

  if (id == NULL || tool == NULL || input == NULL)
    return;
  entry = rt_line_add (line, RT_ENTRY_TOOL, NULL);
  entry->call_id = g_strdup (id);
  entry->tool = rt_text_summarize (tool, 80);
  entry->subject = dup_subject (line, tool, input);
  entry->input = json_object_ref (input);
  entry->cut = line->cut;
  entry->weight += MIN (line->span.end - line->span.start, 8 * RT_SKIM_STRING_BYTES);
}

static void
add_text (RtLine *line, RtEntryKind kind, const char *text)
{
  if (!rt_text_is_blank (text))
    rt_line_add (line, kind, g_strdup (text));
}

void
rt_decode_assistant (RtLine *line)
{
  JsonArray *blocks = get_blocks (line);

  /* The turn's `result` repeats the error, and the entry comes from there. */
  if (rt_json_string (line->json, "error") != NULL
      && rt_json_string (line->json, "parent_tool_use_id") == NULL)
    return;
  for (guint i = 0; i < rt_json_length (blocks); i++)
    {
      JsonObject *block = rt_json_object_at (blocks, i);

      if (rt_json_string_is (block, "type", "tool_use"))
        add_call (line, block);
      else if (rt_json_string_is (block, "type", "thinking"))
        add_text (line, RT_ENTRY_THINKING, rt_json_string (block, "thinking"));
      else
        add_text (line, RT_ENTRY_REPLY, rt_json_string (block, "text"));
    }
}

/* The text between Claude Code's own <tag> and </tag>, if `text` begins with the first. */
static char *
dup_tagged (const char *text, const char *tag)
{
  g_autofree char *opener = g_strdup_printf ("<%s>", tag);
  g_autofree char *closer = g_strdup_printf ("</%s>", tag);

  if (text == NULL || !g_str_has_prefix (text, opener))
    return NULL;
  text += strlen (opener);
  return g_strndup (text, strlen (text) - (g_str_has_suffix (text, closer) ? strlen (closer) : 0));
}

static char *
dup_result_text (JsonObject *block)
{
  const char *plain = rt_json_string (block, "content");
  JsonArray *parts = rt_json_array (block, "content");
  char *error = dup_tagged (plain, "tool_use_error");
  GString *text;

  if (plain != NULL)
    return error != NULL ? error : g_strdup (plain);
  text = g_string_new (NULL);
  for (guint i = 0; i < rt_json_length (parts); i++)
    {
      JsonObject *part = rt_json_object_at (parts, i);
      const char *piece = rt_json_string_is (part, "type", "image") ? _ ("(an image)")
                                                                    : rt_json_string (part, "text");

      if (piece != NULL)
        rt_text_append_item (text, "\n", piece);
    }
  return g_string_free (text, FALSE);
}

static RtToolState
read_state (RtLine *line, JsonObject *block)
{
  JsonObject *details = rt_json_object (line->json, "tool_use_result");
  JsonObject *meta = rt_json_object_at (rt_json_array (line->json, "tool_result_meta"), 0);

  if (rt_json_bool (details, "isAsync") || rt_json_string (details, "backgroundTaskId") != NULL)
    return RT_TOOL_BACKGROUND;
  if (!rt_json_bool (block, "is_error"))
    return RT_TOOL_DONE;
  if (rt_json_string_is (rt_json_object (meta, "permission_decision"), "decision", "reject")
      || rt_json_string_is (meta, "non_execution_kind", "permission-rule"))
    return RT_TOOL_DENIED;
  return rt_json_string_is (meta, "non_execution_kind", "user-rejected") ? RT_TOOL_STOPPED
                                                                         : RT_TOOL_FAILED;
}

static void
add_result (RtLine *line, JsonObject *block)
{
  RtToolState state = read_state (line, block);

  /* In these states the text only instructs the model. */
  gboolean silent = state == RT_TOOL_BACKGROUND || state == RT_TOOL_STOPPED;
  RtEntry *entry = rt_line_add (line, RT_ENTRY_RESULT, silent ? NULL : dup_result_text (block));

  entry->call_id = g_strdup (rt_json_string (block, "tool_use_id"));
  entry->state = state;
  entry->cut |= line->cut && rt_json_length (rt_json_array (block, "content")) > 1;
}

void
rt_decode_user (RtLine *line)
{
  JsonArray *blocks = get_blocks (line);
  const char *text = rt_json_string (rt_json_object (line->json, "message"), "content");
  g_autofree char *output = dup_tagged (text, "local-command-stdout");
  g_autofree char *complaint = dup_tagged (text, "local-command-stderr");

  /* /compact has a notice of its own. Older versions do not name the command. */
  if (!rt_json_string_is (rt_json_object (line->json, "local_command_run"), "command", "compact")
      && g_strcmp0 (output, "Compacted ") != 0)
    add_text (line, RT_ENTRY_NOTICE, output);
  add_text (line, RT_ENTRY_ERROR, complaint);
  for (guint i = 0; i < rt_json_length (blocks); i++)
    if (rt_json_string (rt_json_object_at (blocks, i), "tool_use_id") != NULL)
      add_result (line, rt_json_object_at (blocks, i));
}

void
rt_decode_task_end (RtLine *line)
{
  const char *id = rt_json_string (line->json, "tool_use_id");
  RtEntry *entry;

  if (id == NULL)
    return;
  entry = rt_line_add (line, RT_ENTRY_RESULT, g_strdup (rt_json_string (line->json, "summary")));
  entry->call_id = g_strdup (id);
  entry->from_task = TRUE;
  if (rt_json_string_is (line->json, "status", "completed"))
    entry->state = RT_TOOL_DONE;
  else
    entry->state =
        rt_json_string_is (line->json, "status", "failed") ? RT_TOOL_FAILED : RT_TOOL_STOPPED;
}
