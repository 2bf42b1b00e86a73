#include "git/repo/changes.h"

#define ROUNDS 300
#define SEED 4

/* Names that look like the syntax around them. */
static char *
make_name (GRand *rand, guint number)
{
  static const char *const starts[] = { "a", ":100644 ", "1\t2\t", "-\t-\t", "\n", "\xff", "R100" };

  return g_strdup_printf ("%s%u", starts[g_rand_int_range (rand, 0, G_N_ELEMENTS (starts))],
                          number);
}

/* Adds a change as git prints it. One that was merely touched gets no counts, and gives NULL. */
static RtChange *
add_change (GRand *rand, guint number, GPtrArray *entries, GPtrArray *counts)
{
  static const char *const heads[] = {
    [RT_CHANGE_ADDED] = ":000000 100644 0 0 A",
    [RT_CHANGE_MODIFIED] = ":100644 100755 1 0 M",
    [RT_CHANGE_DELETED] = ":100644 000000 1 0 D",
    [RT_CHANGE_RENAMED] = ":100644 100644 1 0 R087",
  };
  g_autoptr (RtChange) change = g_object_new (RT_TYPE_CHANGE, NULL);
  GPtrArray *both[] = { entries, counts };
  g_autofree char *figures = NULL;

  change->kind = g_rand_int_range (rand, 0, G_N_ELEMENTS (heads));
  change->path = make_name (rand, number);
  change->binary = g_rand_boolean (rand);
  change->added = change->binary ? 0 : g_rand_int_range (rand, 0, 99);
  figures = change->binary ? g_strdup ("-\t-\t") : g_strdup_printf ("%u\t0\t", change->added);
  g_ptr_array_add (entries, g_strdup (heads[change->kind]));
  if (change->kind == RT_CHANGE_RENAMED)
    {
      change->old_path = make_name (rand, number + 1000);
      g_ptr_array_add (counts, g_strdup (figures));
      for (guint i = 0; i < G_N_ELEMENTS (both); i++)
        {
          g_ptr_array_add (both[i], g_strdup (change->old_path));
          g_ptr_array_add (both[i], g_strdup (change->path));
        }
      return g_steal_pointer (&change);
    }
  g_ptr_array_add (entries, g_strdup (change->path));
  if (change->kind == RT_CHANGE_MODIFIED && g_rand_boolean (rand))
    return NULL;
  g_ptr_array_add (counts, g_strconcat (figures, change->path, NULL));
  return g_steal_pointer (&change);
}

static void
check_round (GRand *rand)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *counts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) expected = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) parsed = NULL;

  for (guint i = g_rand_int_range (rand, 0, 8); i > 0; i--)
    {
      RtChange *change = add_change (rand, i, fields, counts);

      if (change != NULL)
        g_ptr_array_add (expected, change);
    }
  g_ptr_array_extend_and_steal (fields, counts);
  parsed = rt_changes_parse (fields);
  g_assert_cmpuint (parsed->len, ==, expected->len);
  for (guint i = 0; i < parsed->len; i++)
    {
      g_autoptr (JsonObject) got = rt_change_to_json (parsed->pdata[i]);
      g_autoptr (JsonObject) wanted = rt_change_to_json (expected->pdata[i]);

      g_assert_true (json_object_equal (got, wanted));
    }

  /* With fields missing it may find fewer, but stays within bounds. */
  while (fields->len > 0)
    {
      g_ptr_array_remove_index (fields, g_rand_int_range (rand, 0, fields->len));
      g_ptr_array_unref (rt_changes_parse (fields));
    }
}

static void
test_parse (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);

  for (guint round = 0; round < ROUNDS; round++)
    check_round (rand);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/changes/parse", test_parse);
  return g_test_run ();
}
