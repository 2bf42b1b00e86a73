/* Runs each target on its seeds. With a NAME and a FILE, runs that target on that file. */
#include "fuzz.h"

static void
run_file (const FuzzTarget *target, const char *path)
{
  g_autofree char *data = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &data, &length, NULL));
  fuzz_run (target, data, length);
}

static void
test_seeds (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autofree char *folder = g_build_filename (SEEDS, target->name, NULL);
  g_autoptr (GDir) seeds = g_dir_open (folder, 0, NULL);
  const char *name;

  g_assert_nonnull (seeds);
  while ((name = g_dir_read_name (seeds)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_test_message ("%s", path);
      run_file (target, path);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) targets = fuzz_start ();

  if (argc == 3 && *argv[1] != '-')
    {
      run_file (fuzz_find (targets, argv[1]), argv[2]);
      return 0;
    }
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < targets->len; i++)
    {
      g_autofree char *path =
          g_strconcat ("/fuzz/", ((FuzzTarget *) targets->pdata[i])->name, NULL);

      g_test_add_data_func (path, targets->pdata[i], test_seeds);
    }
  return g_test_run ();
}
