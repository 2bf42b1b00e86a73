#include "git/turns.h"

#define TASKS 500

static const char *const paths[] = { "/a", "/b", "/c" };
static GTask *holders[G_N_ELEMENTS (paths)];
static guint asked[G_N_ELEMENTS (paths)];
static guint begun[G_N_ELEMENTS (paths)];
static guint completed;

static void
begin (GTask *task)
{
  guint ticket = GPOINTER_TO_UINT (g_task_get_task_data (task));
  guint path = ticket / TASKS;

  g_assert_null (holders[path]);
  g_assert_cmpuint (ticket % TASKS, ==, begun[path]);
  begun[path]++;
  holders[path] = g_object_ref (task);
}

static void
done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  completed++;
}

static void
test_one_at_a_time_in_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);

  for (guint made = 0; completed < TASKS;)
    {
      guint path = g_rand_int_range (rand, 0, G_N_ELEMENTS (paths));
      g_autoptr (GTask) task = NULL;

      if (made < TASKS && g_rand_boolean (rand))
        {
          task = g_task_new (NULL, NULL, done_cb, NULL);
          g_task_set_task_data (task, GUINT_TO_POINTER (path * TASKS + asked[path]++), NULL);
          rt_turn_take (RT_TURN_WRITE, paths[path], task, begin);
          made++;
        }
      else if ((task = g_steal_pointer (&holders[path])) != NULL)
        g_task_return_boolean (task, TRUE);
      while (g_main_context_iteration (NULL, FALSE))
        ;

      /* Nobody waits for a turn that is free. */
      g_assert_true (holders[path] != NULL || begun[path] == asked[path]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/turns/one-at-a-time-in-order", test_one_at_a_time_in_order);
  return g_test_run ();
}
