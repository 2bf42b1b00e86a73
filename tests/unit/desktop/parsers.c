#include "alerts/notice.h"
#include "machine/processes.h"
#include "settings/hours.h"

#define DAY (24 * 60)
#define SEED 6

static void
test_hours_as_typed (void)
{
  static const char *const good[] = { "22:00-07:00", "22-7", " 22.00 – 7.00 ", "22:00-07:00\r\n" };
  static const char *const bad[] = { "",    "22",   "24:01-3",  "25-3",  "22:60-3",
                                     "7-7", "0-24", "10pm-7am", "1-2-3", "\xff-3" };
  RtHours hours;

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (rt_hours_parse (good[i], &hours, NULL));
      g_assert_cmpint (hours.from, ==, 1320);
      g_assert_cmpint (hours.until, ==, 420);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (rt_hours_parse (bad[i], &hours, NULL));
}

static void
test_hours_against_a_clock (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 200; round++)
    {
      int from = g_rand_int_range (random, 0, DAY);
      int length = g_rand_int_range (random, 1, DAY);
      int until = (from + length) % DAY;
      g_autofree char *text =
          g_strdup_printf ("%d:%02d-%02d:%02d", from / 60, from % 60, until / 60, until % 60);
      RtHours hours;

      g_assert_true (rt_hours_parse (text, &hours, NULL));
      for (int passed = 0; passed < DAY; passed++)
        g_assert_cmpint (rt_hours_get_remaining (&hours, (from + passed) % DAY), ==,
                         MAX (length - passed, 0));
    }
}

static void
test_trees_keep_their_shape (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 200; round++)
    {
      g_autoptr (GString) text = g_string_new ("2\t2\t1\t5\t6\t7\tkeeper\n");
      g_autoptr (GArray) processes = NULL;
      int count = g_rand_int_range (random, 1, 60);
      int above[64] = { 2 };

      for (int pid = 3; pid < count + 2; pid++)
        g_string_append_printf (text, "2\t%d\t%d\t5\t6\t7\tsh\t-c \xff\n%s", pid,
                                g_rand_int_range (random, 2, pid),
                                g_rand_boolean (random) ? "2\t-1\t2\t5\t6\t7\tx\nnoise\n" : "");
      processes = rt_processes_parse (text->str);
      g_assert_cmpuint (processes->len, ==, count);
      for (guint i = 1; i < processes->len; i++)
        {
          const RtProcess *process = &g_array_index (processes, RtProcess, i);

          g_assert_cmpint (process->parent, ==, above[process->depth - 1]);
          g_assert_cmpuint (process->memory, ==, 7168);
          g_assert_cmpstr (process->command, ==, "sh -c \uFFFD");
          above[process->depth] = process->pid;
        }
    }
}

static gboolean
is_whole (const char *tool, const char *input)
{
  g_autofree char *text =
      g_strdup_printf ("{\"request\": {\"tool_name\": \"%s\", \"input\": %s}}", tool, input);
  g_autoptr (JsonObject) line = rt_json_parse_object (text, -1, NULL);
  g_autoptr (RtPrompt) prompt = rt_prompt_new (line);

  return rt_notice_find_whole_subject (prompt) != NULL;
}

static gboolean
is_whole_command (const char *escaped)
{
  g_autofree char *input = g_strdup_printf ("{\"command\": \"%s\"}", escaped);

  return is_whole ("Bash", input);
}

static void
test_only_whole_requests_get_a_yes (void)
{
  static const char *const altered[] = { "",   "a\\nb",     "a\\tb",     "a  b",      " a",
                                         "a ", "a\\u202eb", "a\\u200bb", "a\\u00a0b", "a\\u001bb" };
  g_autofree char *longest = g_strnfill (RT_NOTICE_MAX_CHARS, 'x');
  g_autofree char *longer = g_strnfill (RT_NOTICE_MAX_CHARS + 1, 'x');

  g_assert_true (is_whole_command (longest));
  g_assert_false (is_whole_command (longer));
  for (guint i = 0; i < G_N_ELEMENTS (altered); i++)
    g_assert_false (is_whole_command (altered[i]));
  g_assert_true (is_whole ("Bash", "{\"command\": \"ls\", \"description\": \"List\"}"));
  g_assert_true (is_whole ("Read", "{\"file_path\": \"/a\", \"limit\": 3}"));
  g_assert_false (is_whole ("Bash", "{\"command\": \"ls\", \"dangerouslyDisableSandbox\": true}"));
  g_assert_false (is_whole ("Write", "{\"file_path\": \"/a\", \"content\": \"x\"}"));
  g_assert_false (is_whole ("mcp__db__drop", "{\"command\": \"ls\"}"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hours/as-typed", test_hours_as_typed);
  g_test_add_func ("/hours/against-a-clock", test_hours_against_a_clock);
  g_test_add_func ("/processes/keep-their-shape", test_trees_keep_their_shape);
  g_test_add_func ("/notice/only-whole-requests-get-a-yes", test_only_whole_requests_get_a_yes);
  return g_test_run ();
}
