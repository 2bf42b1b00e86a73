#include "git/turns.h"

#include "process/environment.h"

typedef struct
{
  char *key;
  GTask *task;
  void (*begin) (GTask *task);
  GTaskThreadFunc func;
} Waiter;

static GQueue waiters = G_QUEUE_INIT;

static int
compare_key (gconstpointer waiter, gconstpointer key)
{
  return strcmp (((const Waiter *) waiter)->key, key);
}

static void
begin_turn (Waiter *waiter)
{
  g_autoptr (GTask) task = g_object_ref (waiter->task);

  if (waiter->begin != NULL)
    waiter->begin (task);
  else
    rt_environment_run_in_thread (task, waiter->func);
}

static void
completed_cb (Waiter *waiter)
{
  GList *next;

  g_queue_remove (&waiters, waiter);
  next = g_queue_find_custom (&waiters, waiter->key, compare_key);
  g_object_unref (waiter->task);
  g_free (waiter->key);
  g_free (waiter);
  if (next != NULL)
    begin_turn (next->data);
}

static void
enqueue (RtTurn turn, const char *path, Waiter wish)
{
  Waiter *waiter = g_memdup2 (&wish, sizeof wish);
  gboolean first;

  waiter->key = g_strdup_printf ("%d%s", turn, path);
  first = g_queue_find_custom (&waiters, waiter->key, compare_key) == NULL;
  g_queue_push_tail (&waiters, waiter);
  g_signal_connect_swapped (g_object_ref (waiter->task), "notify::completed",
                            G_CALLBACK (completed_cb), waiter);
  if (first)
    begin_turn (waiter);
}

void
rt_turn_take (RtTurn turn, const char *path, GTask *task, void (*begin) (GTask *task))
{
  enqueue (turn, path, (Waiter){ .task = task, .begin = begin });
}

void
rt_turn_run_in_thread (RtTurn turn, const char *path, GTask *task, GTaskThreadFunc func)
{
  enqueue (turn, path, (Waiter){ .task = task, .func = func });
}
