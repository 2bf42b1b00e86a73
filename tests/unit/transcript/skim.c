#include "transcript/skim.h"

#include "base/json.h"

static void
append_string (GString *json, GRand *rand)
{
  static const char *const pieces[] = { "a",   "é",       "漢", "\\\"", "\\\\",
                                        "\\n", "\\u00e9", "}",  ",",    "[" };
  int count = g_rand_int_range (rand, 0, 8) == 0 ? g_rand_int_range (rand, 7000, 12000) : 5;

  g_string_append_c (json, '"');
  while (count-- > 0)
    g_string_append (json, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
  g_string_append_c (json, '"');
}

static JsonObject *
skim_in_pieces (GString *json, GRand *rand, gboolean *cut)
{
  RtSkim *skim = rt_skim_new ();
  g_autoptr (GString) kept = NULL;

  for (gsize at = 0, size; at < json->len; at += size)
    {
      size = g_rand_int_range (rand, 1, 40);
      size = MIN (size, json->len - at);
      rt_skim_feed (skim, json->str + at, size);
    }
  kept = rt_skim_finish (skim, cut);
  return rt_json_parse_object (kept->str, -1, NULL);
}

static void
test_keeps_the_start (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);

  for (guint round = 0; round < 60; round++)
    {
      g_autoptr (GString) json = g_string_new ("{\"list\":[0");
      g_autoptr (JsonObject) whole = NULL;
      g_autoptr (JsonObject) skimmed = NULL;
      guint items = round % 3 == 0 ? 300 : 3;
      gboolean shortened = items > RT_SKIM_ITEMS;
      gboolean cut;

      for (guint i = 1; i < items; i++)
        g_string_append (json, ",{\"a\":[\"]\\\"\\\\\"]}");
      g_string_append (json, "],\"texts\":[");
      for (guint i = 0; i < 5; i++)
        append_string (g_string_append (json, i > 0 ? "," : ""), rand);
      g_string_append (json, "],\"last\":7}");
      whole = rt_json_parse_object (json->str, -1, NULL);
      skimmed = skim_in_pieces (json, rand, &cut);
      g_assert_cmpint (rt_json_int (skimmed, "last"), ==, 7);
      g_assert_cmpuint (rt_json_length (rt_json_array (skimmed, "list")), ==,
                        MIN (items, RT_SKIM_ITEMS));
      for (guint i = 0; i < 5; i++)
        {
          const char *text = rt_json_string_at (rt_json_array (whole, "texts"), i);
          const char *start = rt_json_string_at (rt_json_array (skimmed, "texts"), i);

          if (g_str_equal (text, start))
            continue;
          shortened = TRUE;
          g_assert_true (g_str_has_suffix (start, "…"));
          g_assert_cmpint (strncmp (text, start, strlen (start) - strlen ("…")), ==, 0);
        }
      g_assert_cmpint (cut, ==, shortened);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/skim/keeps-the-start", test_keeps_the_start);
  return g_test_run ();
}
