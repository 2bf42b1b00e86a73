/* The right answers to inputs at and past the edges. tests/fuzz looks for more such inputs. */
#include "base/json.h"
#include "claude/reply.h"

static char *
repeat (const char *start, const char *piece, guint times, const char *end)
{
  GString *text = g_string_new (start);

  while (times-- > 0)
    g_string_append (text, piece);
  return g_string_free (g_string_append (text, end), FALSE);
}

static void
assert_refused (const char *text, const char *ending)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rt_json_parse (text, -1, &error));
  g_assert_cmpstr (strstr (error->message, ending), ==, ending);
}

static void
test_numbers_stay_json (void)
{
  g_autoptr (JsonObject) object = rt_json_parse_object (
      "{\"a\": 1e20, \"b\": -1e999, \"c\": \"\\\"1e+20.0\", \"d\": [true, 1.5]}", -1, NULL);
  g_autofree char *text = rt_json_print_object (object, FALSE);

  g_assert_cmpstr (
      text, ==,
      "{\"a\":1e+20,\"b\":-1.7976931348623157e+308,\"c\":\"\\\"1e+20.0\",\"d\":[true,1.5]}");
  g_assert_cmpint (rt_json_int (object, "a") + rt_json_int (object, "a"), >, 0);
  g_assert_cmpint (rt_json_int (object, "b") - 1, <, 0);
}

static void
test_usual_mistakes_are_named (void)
{
  assert_refused ("{\"a\": 1,\n}", "line 2, column 1: JSON allows no comma after the last item");
  assert_refused ("[1, ]", "JSON allows no comma after the last item");
  assert_refused ("// Ours\n{}", "line 1, column 1: JSON allows no comments");
  assert_refused ("{\"a\": 1 /* b */}", "JSON allows no comments");
  assert_refused (" \r\n", "it is empty");
}

static void
test_repeated_names (void)
{
  g_autoptr (GString) text = g_string_new ("{");
  g_autoptr (JsonObject) few = rt_json_parse_object ("{\"a\": 1, \"a\": 2}", -1, NULL);

  g_assert_cmpint (rt_json_int (few, "a"), ==, 2);
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (text, "\"k%u\": 0, ", i);
  assert_refused (g_string_append (text, "\"k1999\": 0}")->str, "this name is repeated");
}

static void
test_too_many_values (void)
{
  g_autofree char *text = repeat ("[", "0,", RT_JSON_MAX_VALUES, "0]");

  assert_refused (text, "more than 1,000,000 values");
}

/* Else a plugin could have a file of ours set aside as damaged. */
static void
test_what_was_taken_in_can_be_stored (void)
{
  g_autofree char *opened = repeat ("{\"a\":", "[", RT_JSON_MAX_DEPTH - 1, "");
  g_autofree char *deepest = repeat (opened, "]", RT_JSON_MAX_DEPTH - 1, "}");
  g_autofree char *wrapped = g_strconcat ("{\"asks\":[", deepest, "]}", NULL);
  g_autoptr (JsonObject) taken = rt_json_parse_object (deepest, -1, NULL);
  g_autoptr (JsonObject) stored = rt_json_parse_own (wrapped, -1, NULL);

  g_assert_nonnull (taken);
  g_assert_nonnull (stored);
  assert_refused (wrapped, "nested more than 200 levels deep");
}

/* Only the start of a reply is parsed, and that may end anywhere. */
static void
test_reply_is_cut_anywhere (void)
{
  for (guint length = 4060; length < 4096; length++)
    {
      g_autofree char *reply = repeat ("**Done** ", "x", length, " [a](b) [c](<d> \"e\") `f`");
      g_autofree char *summary = rt_reply_summarize (reply, 8);

      g_assert_cmpstr (summary, ==, "Done xxx…");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/numbers-stay-json", test_numbers_stay_json);
  g_test_add_func ("/json/usual-mistakes-are-named", test_usual_mistakes_are_named);
  g_test_add_func ("/json/repeated-names", test_repeated_names);
  g_test_add_func ("/json/too-many-values", test_too_many_values);
  g_test_add_func ("/json/what-was-taken-in-can-be-stored", test_what_was_taken_in_can_be_stored);
  g_test_add_func ("/reply/is-cut-anywhere", test_reply_is_cut_anywhere);
  return g_test_run ();
}
