#include "base/store.h"

#include "base/files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The test holds it for as long as the disk is to be slow. */
static GMutex disk;

int
fsync (int fd)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&disk);

  return (int) syscall (SYS_fsync, fd);
}

static char *
new_path (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);

  return g_build_filename (folder, "choices.json", NULL);
}

static gboolean
save (const char *path, gint64 number, GError **error)
{
  g_autoptr (JsonObject) object = rt_json_build ("n", rt_json_of_int (number), NULL);

  return rt_store_save (path, 1, object, error);
}

static gint64
load (const char *path)
{
  g_autoptr (JsonObject) object = rt_store_load (path, 1, NULL);

  g_assert_nonnull (object);
  return rt_json_int (object, "n");
}

static guint
count_neighbours (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (entries) != NULL)
    count++;
  return count - 1;
}

static void
test_slow_disk (void)
{
  g_autofree char *path = new_path ();

  g_mutex_lock (&disk);
  for (int n = 1; n <= 5; n++)
    {
      g_assert_true (save (path, n, NULL));
      g_assert_cmpint (load (path), ==, n);
    }
  g_mutex_unlock (&disk);
  rt_store_flush ();
  g_assert_cmpint (load (path), ==, 5);
  g_assert_cmpuint (count_neighbours (path), ==, 0);
}

static void
test_power_cut (void)
{
  g_autofree char *path = new_path ();

  g_assert_true (save (path, 1, NULL));
  rt_store_flush ();
  g_mutex_lock (&disk);
  g_assert_true (save (path, 2, NULL));
  g_assert_true (save (path, 3, NULL));
  g_assert_cmpint (truncate (path, 0), ==, 0);
  g_assert_cmpint (load (path), ==, 1);
  g_mutex_unlock (&disk);
  rt_store_flush ();
  g_assert_cmpint (load (path), ==, 1);
}

static void
test_full_disk (void)
{
  g_autofree char *path = new_path ();
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  g_assert_true (save (path, 1, NULL));
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5, usual.rlim_max });
  save (path, 2, &error);
  setrlimit (RLIMIT_FSIZE, &usual);
  rt_store_flush ();
  g_assert_nonnull (error);
  g_assert_nonnull (strstr (error->message, path));
  g_assert_cmpint (load (path), ==, 1);
  g_assert_cmpuint (count_neighbours (path), ==, 0);
}

static void
test_newest_wins (void)
{
  g_autofree char *path = new_path ();

  for (int n = 1; n <= 200; n++)
    {
      g_autoptr (JsonObject) object = rt_json_build ("n", rt_json_of_int (n), NULL);

      if (g_test_rand_bit ())
        rt_store_save_later (path, 1, object);
      else
        g_assert_true (save (path, n, NULL));
      if (n % 20 != 0)
        continue;
      rt_store_flush ();
      g_assert_cmpint (load (path), ==, n);
      g_assert_cmpuint (count_neighbours (path), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/slow-disk", test_slow_disk);
  g_test_add_func ("/store/power-cut", test_power_cut);
  g_test_add_func ("/store/full-disk", test_full_disk);
  g_test_add_func ("/store/newest-wins", test_newest_wins);
  return g_test_run ();
}
