#include "base/json.h"

#define ROUNDS 2000

static void
assert_reads_as (const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) node = rt_json_parse (text, -1, &error);
  g_autofree char *printed = NULL;

  g_assert_no_error (error);
  printed = rt_json_print (node, FALSE);
  g_assert_cmpstr (printed, ==, expected);
}

static void
test_traps (void)
{
  assert_reads_as ("[\"a\\u0000b\"]", "[\"a␀b\"]");
  assert_reads_as ("[\"\\\\u0000\"]", "[\"\\\\u0000\"]");
  assert_reads_as ("[\"\\ud83dx\\udc00\\ud83d\\ud83d\\ude00\"]", "[\"\uFFFDx\uFFFD\uFFFD😀\"]");
  assert_reads_as ("[\"\\u001f\\/\"]", "[\"\\u001f/\"]");
  assert_reads_as ("\uFEFF{\r\n\"\": [1e2, 2.5E-1, -0, 9007199254740993]}\r\n",
                   "{\"\":[100.0,0.25,0,9007199254740993]}");
  assert_reads_as ("[18446744073709551616]", "[1.8446744073709552e+19]");
  assert_reads_as ("\"alone\"", "\"alone\"");
}

static void
test_errors (void)
{
  static const char *const cases[][2] = {
    { "", "line 1, column 1: it is empty" },
    { "{\n  \"é\": 1,\n}", "line 3, column 1: JSON allows no comma after the last item" },
    { "{\"é\" 1}", "line 1, column 6: expected “:”" },
    { "{'a': 1}", "line 1, column 2: expected a name in double quotes" },
    { "[1] [2]", "line 1, column 5: more text after the end of the value" },
    { "[0x10]", "line 1, column 3: expected “,” or “]”" },
    { "[\"C:\\dir\"]", "line 1, column 6: unknown escape; write a backslash as \\\\" },
    { "[\"\xE9\"]", "line 1, column 3: not UTF-8 text; save the file as UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (rt_json_parse (cases[i][0], -1, &error));
      g_assert_cmpstr (error->message, ==, cases[i][1]);
    }
}

static void
test_deep (void)
{
  g_autofree char *open = g_strnfill (100000, '[');
  g_autofree char *close = g_strnfill (100000, ']');
  g_autofree char *text =
      g_strconcat ("{\"deep\":", open, "\"co]re\\\"\"", close, ",\"after\":true}", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) output = rt_json_parse_output (text, -1, NULL);
  g_autofree char *printed = rt_json_print_object (output, FALSE);

  g_assert_null (rt_json_parse (text, -1, &error));
  g_assert_nonnull (strstr (error->message, "nested more than"));
  g_assert_true (rt_json_bool (output, "after"));
  g_assert_nonnull (strstr (printed, "co]re"));
}

static char *
random_string (GRand *rand)
{
  static const gunichar limits[] = { 0x20, 0x80, 0x800, 0xD800, 0x110000 };
  GString *text = g_string_new (NULL);

  for (int i = g_rand_int_range (rand, 0, 8); i > 0; i--)
    {
      gunichar c =
          g_rand_int_range (rand, 1, limits[g_rand_int_range (rand, 0, G_N_ELEMENTS (limits))]);

      if (g_unichar_validate (c))
        g_string_append_unichar (text, c);
    }
  return g_string_free (text, FALSE);
}

static JsonNode *
random_node (GRand *rand, int depth)
{
  g_autofree char *text = random_string (rand);
  JsonArray *array;

  switch (g_rand_int_range (rand, 0, depth > 0 ? 7 : 4))
    {
    case 0:
      return rt_json_of_string (text);
    case 1:
      return rt_json_of_int ((gint64) (gint32) g_rand_int (rand)
                             * g_rand_int_range (rand, 0, G_MAXINT));
    case 2:
      return rt_json_of_double (g_rand_double_range (rand, -1, 1)
                                / g_rand_int_range (rand, 1, G_MAXINT));
    case 3:
      return g_rand_boolean (rand) ? rt_json_of_bool (g_rand_boolean (rand))
                                   : rt_json_of_string (NULL);
    case 4:
      return rt_json_take_object (rt_json_build (text, random_node (rand, depth - 1), NULL));
    default:
      array = json_array_new ();
      for (int i = g_rand_int_range (rand, 0, 4); i > 0; i--)
        json_array_add_element (array, random_node (rand, depth - 1));
      return rt_json_take_array (array);
    }
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < ROUNDS; round++)
    {
      g_autoptr (JsonNode) node = random_node (rand, 4);
      g_autofree char *line = rt_json_print (node, FALSE);
      g_autofree char *pretty = rt_json_print (node, TRUE);

      g_assert_null (strpbrk (line, "\t\n"));
      assert_reads_as (line, line);
      assert_reads_as (pretty, line);
    }
}

/* Whatever the check lets through, json-glib takes; whatever it does not has a position. */
static void
test_damage (void)
{
  static const char noise[] = "\"\\{}[],:u0d8e-+.E \n\xff";
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < 5 * ROUNDS; round++)
    {
      g_autoptr (JsonNode) node = random_node (rand, 3);
      g_autofree char *text = rt_json_print (node, FALSE);
      int length = (int) strlen (text);
      int kept = g_rand_boolean (rand) ? length : g_rand_int_range (rand, 1, length + 1);
      g_autofree char *damaged = g_memdup2 (text, kept);
      g_autoptr (GError) error = NULL;
      g_autoptr (JsonNode) read = NULL;

      damaged[g_rand_int_range (rand, 0, kept)] = noise[g_rand_int_range (rand, 0, sizeof noise)];
      read = rt_json_parse (damaged, kept, &error);
      if (read == NULL && !g_str_has_prefix (error->message, "line "))
        g_error ("%.*s: %s", kept, damaged, error->message);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/traps", test_traps);
  g_test_add_func ("/json/errors", test_errors);
  g_test_add_func ("/json/deep", test_deep);
  g_test_add_func ("/json/round-trip", test_round_trip);
  g_test_add_func ("/json/damage", test_damage);
  return g_test_run ();
}
