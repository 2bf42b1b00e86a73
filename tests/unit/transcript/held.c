/* How much of a transcript the window's model holds at once. */
#include "agents/agent-private.h"
#include "base/files.h"
#include "base/json.h"
#include "transcript/transcript.h"

#define REPLY                                                                                      \
  "{\"type\":\"assistant\",\"message\":{\"content\":[{\"type\":\"text\",\"text\":\"%u %s\"}]}}\n"
#define REPLIES 1500

static guint
number_at (GListModel *entries, guint position)
{
  g_autoptr (RtEntry) entry = g_list_model_get_item (entries, position);

  return entry != NULL ? g_ascii_strtoull (entry->text, NULL, 10) : G_MAXUINT;
}

/* Scrolls from the end to the start, and gives the most entries that were held on the way. */
static guint
scroll_through (const char *id, gsize reply_bytes)
{
  g_autoptr (JsonObject) record = rt_json_build ("id", rt_json_of_string (id), NULL);
  g_autoptr (RtAgent) agent = rt_agent_new (record);
  g_autofree char *path = rt_agent_dup_log_path (agent);
  g_autofree char *filling = g_strnfill (reply_bytes, 'x');
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (RtTranscript) transcript = NULL;
  guint most = 0;

  for (guint i = 0; i < REPLIES; i++)
    g_string_append_printf (log, REPLY, i, filling);
  g_assert_true (rt_file_make_parents (path, NULL) && rt_file_write (path, log->str, -1, NULL));
  transcript = rt_transcript_new (agent);
  while (number_at (G_LIST_MODEL (transcript), 0) != 0
         || rt_transcript_get_todos (transcript) == NULL)
    {
      rt_transcript_load_older (transcript);
      g_main_context_iteration (NULL, TRUE);
      most = MAX (most, g_list_model_get_n_items (G_LIST_MODEL (transcript)));
    }
  g_assert_true (rt_transcript_has_newer (transcript));
  return most;
}

static void
test_limits (void)
{
  const gsize long_reply = 16000;
  gsize bytes = scroll_through ("long", long_reply) * long_reply;

  g_assert_cmpuint (bytes, <=, RT_TRANSCRIPT_MAX_BYTES);
  g_assert_cmpuint (bytes, >, RT_TRANSCRIPT_MAX_BYTES * 9 / 10);
  g_assert_cmpuint (scroll_through ("short", 10), ==, RT_TRANSCRIPT_MAX_ENTRIES);
}

int
main (int argc, char **argv)
{
  g_unsetenv ("RATCHET_HOME");
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/transcript/held", test_limits);
  return g_test_run ();
}
