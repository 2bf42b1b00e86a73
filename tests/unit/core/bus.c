#include "events/bus.h"

#include <glib/gstdio.h>

#define EVENTS 1500

typedef struct
{
  const char *name;
  gboolean settles_at_once;
  RtBus *bus;
  GPtrArray *held;
  guint settled[EVENTS + 1];
} Subscriber;

static void
settle (Subscriber *subscriber, RtEvent *event)
{
  rt_bus_settle (subscriber->bus, subscriber->name, event);
  subscriber->settled[rt_json_int (event->json, "n")]++;
}

static void
event_cb (RtEvent *event, gpointer data)
{
  Subscriber *subscriber = data;

  if (subscriber->settles_at_once)
    settle (subscriber, event);
  else
    g_ptr_array_add (subscriber->held, rt_event_ref (event));
}

static void
settle_held (Subscriber *subscriber)
{
  for (guint i = 0; i < subscriber->held->len; i++)
    settle (subscriber, subscriber->held->pdata[i]);
  g_ptr_array_set_size (subscriber->held, 0);
}

static RtBus *
start (const char *path, Subscriber subscribers[2])
{
  RtBus *bus = rt_bus_new (path, NULL);

  for (guint i = 0; i < 2; i++)
    {
      subscribers[i].bus = bus;
      g_ptr_array_set_size (subscribers[i].held, 0);
      rt_bus_subscribe (bus, subscribers[i].name, NULL, event_cb, &subscribers[i]);
    }
  return bus;
}

/* The bus crashes at random, and its source then repeats itself from an earlier point. */
static void
test_each_event_once (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "events.jsonl", NULL);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_event_unref);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  Subscriber subscribers[2] = { { "quick", TRUE, NULL, none }, { "slow", FALSE, NULL, held } };
  g_autoptr (RtBus) bus = start (path, subscribers);
  GStatBuf info;

  for (int n = 1; n <= EVENTS; n++)
    {
      g_autofree char *id = g_strdup_printf ("a-%d", n);
      g_autoptr (RtEvent) event =
          rt_event_new ("agent.working", id, rt_json_build ("n", rt_json_of_int (n), NULL));

      rt_bus_publish_numbered (bus, "a", n, event);
      if (g_rand_int_range (rand, 0, 10) == 0)
        settle_held (&subscribers[1]);
      if (n > 10 && n < EVENTS / 3 && g_rand_int_range (rand, 0, 20) == 0)
        {
          g_object_unref (bus);
          bus = start (path, subscribers);
          n -= g_rand_int_range (rand, 0, 10);
        }
    }
  settle_held (&subscribers[1]);
  for (int n = 1; n <= EVENTS; n++)
    {
      g_assert_cmpuint (subscribers[0].settled[n], ==, 1);
      g_assert_cmpuint (subscribers[1].settled[n], ==, 1);
    }
  g_assert_cmpint (g_stat (path, &info), ==, 0);
  g_assert_cmpint (info.st_size, <, 100000);
  g_unlink (path);
}

static gboolean
is_even (const RtEvent *event, gpointer data)
{
  return rt_json_int (event->json, "n") % 2 == 0;
}

static void
test_filter (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "filtered.jsonl", NULL);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_event_unref);
  Subscriber subscriber = { "even", FALSE, NULL, held };
  g_autoptr (RtBus) bus = rt_bus_new (path, NULL);
  g_autoptr (RtBus) next = NULL;

  rt_bus_subscribe (bus, subscriber.name, is_even, event_cb, &subscriber);
  for (int n = 1; n <= 3; n++)
    {
      g_autofree char *id = g_strdup_printf ("a-%d", n);
      g_autoptr (RtEvent) event =
          rt_event_new ("agent.working", id, rt_json_build ("n", rt_json_of_int (n), NULL));

      rt_bus_publish (bus, event);
    }
  g_assert_cmpuint (held->len, ==, 1);

  /* What did not pass is not owed later either. */
  next = rt_bus_new (path, NULL);
  rt_bus_subscribe (next, subscriber.name, NULL, event_cb, &subscriber);
  g_assert_cmpuint (held->len, ==, 2);
  for (guint i = 0; i < held->len; i++)
    g_assert_cmpstr (((RtEvent *) held->pdata[i])->id, ==, "a-2");
  g_unlink (path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bus/each-event-once", test_each_event_once);
  g_test_add_func ("/bus/filter", test_filter);
  return g_test_run ();
}
