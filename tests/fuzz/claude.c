/* An agent's log, and a repo's Claude settings. */
#include "fuzz.h"

#include "base/files.h"
#include "base/paths.h"
#include "claude/session.h"
#include "claude/trust.h"
#include "git/conversations.h"
#include "transcript/excerpt.h"
#include "transcript/skim.h"
#include "transcript/todos.h"

static void
check_prompt_cb (const char *name, RtPrompt *prompt, gpointer data)
{
  g_autofree char *summary = prompt != NULL ? rt_prompt_summarize (prompt) : NULL;

  if (prompt == NULL)
    return;
  fuzz_assert_line (summary);
  fuzz_assert_printable (rt_prompt_to_json (prompt));
  for (RtVerdict verdict = RT_VERDICT_ALLOW; verdict <= RT_VERDICT_DENY; verdict++)
    {
      gboolean asks = rt_prompt_get_kind (prompt) == RT_PROMPT_QUESTION;
      RtAnswer answer = { verdict, "No", (const char *[]){ asks ? "Yes" : NULL, NULL } };
      g_autofree char *message = NULL;
      g_autofree char *record = NULL;

      /* Whatever it asks, it can be denied. */
      if (rt_prompt_build_answer (prompt, &answer, &message, &record, NULL))
        fuzz_assert_printable (rt_json_parse_object (message, -1, NULL));
      else
        g_assert_cmpint (verdict, !=, RT_VERDICT_DENY);
    }
}

static char *
print_session (const RtSession *session)
{
  g_autoptr (JsonObject) saved = rt_session_save (session);

  return rt_json_print_object (saved, FALSE);
}

static void
fuzz_session (const FuzzInput *input)
{
  g_auto (GStrv) lines = g_strsplit_set (input->bytes, "\n", -1);
  g_autoptr (RtSession) session = rt_session_new (NULL);
  g_autoptr (RtSession) loaded = NULL;
  g_autoptr (JsonObject) stored = NULL;
  g_autofree char *saved = NULL;
  g_autofree char *again = NULL;

  for (GStrv text = lines; *text != NULL; text++)
    {
      g_autoptr (JsonObject) line = rt_json_parse_output (*text, -1, NULL);

      if (line != NULL)
        rt_session_apply (session, line, check_prompt_cb, NULL);
      g_assert_true (session->launched || (!session->running && session->prompts->len == 0));
      fuzz_assert_line (session->activity);
    }
  saved = print_session (session);
  stored = rt_json_parse_object (saved, -1, NULL);
  loaded = rt_session_new (stored);
  again = print_session (loaded);
  g_assert_cmpstr (again, ==, saved);
}

static void
check_entries (const char *path, RtExcerpt *page)
{
  RtEntry *first = page->entries->len > 0 ? page->entries->pdata[0] : NULL;
  g_autoptr (RtExcerpt) whole =
      first != NULL ? rt_excerpt_read (path, "/work", RT_EXCERPT_WHOLE, first->id, 1, NULL) : NULL;

  g_assert_true (first == NULL || whole != NULL);
  for (guint i = 0; i < page->entries->len; i++)
    {
      RtEntry *entry = page->entries->pdata[i];

      g_assert_true (entry->id >= page->span.start && entry->id < page->span.end);
      fuzz_assert_line (entry->subject);
      fuzz_assert_printable (rt_entry_to_json (entry));
    }
}

static void
fuzz_transcript (const FuzzInput *input)
{
  g_autofree char *path = fuzz_write ("stream.jsonl", input->bytes, (gssize) input->length);
  g_autoptr (RtExcerpt) first = rt_excerpt_read (path, "/work", RT_EXCERPT_AFTER, 0, 20, NULL);
  g_autoptr (RtExcerpt) last =
      rt_excerpt_read (path, "/work", RT_EXCERPT_BEFORE, RT_EXCERPT_TAIL, 20, NULL);

  g_assert_false (last->has_newer);
  check_entries (path, first);
  check_entries (path, last);
}

typeof (rt_agent_dup_log_path) __wrap_rt_agent_dup_log_path;

char *
__wrap_rt_agent_dup_log_path (RtAgent *agent)
{
  return rt_home_path ("work", "stream.jsonl", NULL);
}

static RtTodos *
read_todos (const FuzzInput *input, gsize length, const RtTodos *known)
{
  g_autoptr (GAsyncResult) result = NULL;

  g_free (fuzz_write ("stream.jsonl", input->bytes, (gssize) length));
  rt_todos_read_async (NULL, known, NULL, fuzz_keep_result_cb, &result);
  return rt_todos_read_finish (fuzz_await (&result));
}

static void
fuzz_todos (const FuzzInput *input)
{
  static const char *const statuses[] = { "pending", "in_progress", "completed", NULL };
  g_autoptr (RtTodos) half = read_todos (input, input->length / 2, NULL);
  g_autoptr (RtTodos) continued = read_todos (input, input->length, half);
  g_autoptr (RtTodos) whole = read_todos (input, input->length, NULL);

  g_assert_true (json_array_equal (continued->items, whole->items));
  for (guint i = 0; i < rt_json_length (whole->items); i++)
    {
      JsonObject *item = rt_json_object_at (whole->items, i);

      fuzz_assert_line (rt_json_string (item, "text"));
      g_assert_true (g_strv_contains (statuses, rt_json_string (item, "status")));
    }
}

static GString *
skim_in_pieces (const GString *json, gsize size)
{
  RtSkim *skim = rt_skim_new ();
  gboolean cut;

  for (gsize at = 0; at < json->len; at += size)
    rt_skim_feed (skim, json->str + at, MIN (size, json->len - at));
  return rt_skim_finish (skim, &cut);
}

/* Every second part is repeated until it is too long to keep. */
static void
fuzz_skim (const FuzzInput *input)
{
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GString) at_once = NULL;
  g_autoptr (GString) in_pieces = NULL;
  g_autoptr (JsonNode) whole = NULL;
  g_autoptr (JsonNode) kept = NULL;

  for (guint i = 0; input->parts[i] != NULL; i++)
    for (gsize end = json->len + (i % 2 ? RT_SKIM_STRING_BYTES + 9 : 1);
         *input->parts[i] != '\0' && json->len < end;)
      g_string_append (json, input->parts[i]);
  at_once = skim_in_pieces (json, json->len);
  in_pieces = skim_in_pieces (json, 1 + input->length % 61);
  g_assert_cmpstr (in_pieces->str, ==, at_once->str);
  if ((kept = rt_json_parse (at_once->str, -1, NULL)) == NULL)
    whole = rt_json_parse (json->str, -1, NULL);
  g_assert_null (whole);
}

static void
fuzz_trust (const FuzzInput *input)
{
  g_autoptr (GPtrArray) items = rt_trust_scan (fuzz_unfold (input), NULL);

  for (guint i = 0; i < items->len; i++)
    {
      fuzz_assert_line (((RtTrustItem *) items->pdata[i])->text);
      fuzz_assert_line (((RtTrustItem *) items->pdata[i])->file);
    }
}

/* A history of Claude Code's own, for the folder /. */
static void
fuzz_conversations (const FuzzInput *input)
{
  g_autoptr (GListStore) agents = g_list_store_new (G_TYPE_OBJECT);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (JsonArray) found = NULL;
  g_autofree char *path = g_build_filename (g_get_home_dir (), ".claude/projects/-",
                                            "00000000-0000-4000-8000-000000000000.jsonl", NULL);

  g_assert_true (rt_file_make_parents (path, NULL));
  g_assert_true (rt_file_write (path, input->bytes, (gssize) input->length, NULL));
  rt_conversations_list_async ((RtAgents *) agents, "/", NULL, fuzz_keep_result_cb, &result);
  found = rt_conversations_list_finish (fuzz_await (&result), NULL);
  for (guint i = 0; i < rt_json_length (found); i++)
    {
      fuzz_assert_line (rt_json_string (rt_json_object_at (found, i), "title"));
      fuzz_assert_printable (json_object_ref (rt_json_object_at (found, i)));
    }
}

const FuzzTarget claude_targets[] = {
  { "session", fuzz_session },
  { "transcript", fuzz_transcript },
  { "todos", fuzz_todos },
  { "skim", fuzz_skim },
  { "trust", fuzz_trust },
  { "conversations", fuzz_conversations },
  { NULL },
};
