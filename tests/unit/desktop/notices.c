#include "agents/agent-private.h"
#include "base/files.h"
#include "base/paths.h"
#include "engine/engine.h"

#define AGENTS 8

/* What a desktop that obeys the signals would show. */
typedef struct
{
  RtEngine *engine;
  RtAgent *agents[AGENTS];
  GHashTable *shown;
  guint posts;
} Desk;

static void
revised_cb (Desk *desk, RtNotice *notice)
{
  g_hash_table_replace (desk->shown, notice->id, rt_notice_ref (notice));
}

static void
posted_cb (Desk *desk, RtNotice *notice)
{
  desk->posts++;
  revised_cb (desk, notice);
}

static void
withdrawn_cb (Desk *desk, RtNotice *notice)
{
  g_assert_true (g_hash_table_remove (desk->shown, notice->id));
}

static void
set_up (Desk *desk, gconstpointer unused)
{
  g_assert_true (rt_home_create (NULL));
  desk->engine = rt_engine_new (NULL);
  desk->shown =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) rt_notice_unref);
  g_object_connect (rt_engine_get_notices (desk->engine), "swapped-signal::posted", posted_cb, desk,
                    "swapped-signal::revised", revised_cb, desk, "swapped-signal::withdrawn",
                    withdrawn_cb, desk, NULL);
  for (int i = 0; i < AGENTS; i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{\"id\": \"a%d\", \"name\": \"Lane %d\", \"repoId\": \"r\", \"repo\": \"/shop\"}", i, i);
      g_autoptr (JsonObject) record = rt_json_parse_object (text, -1, NULL);

      desk->agents[i] = rt_agent_new (record);
    }
  while (!rt_agents_is_loaded (rt_engine_get_agents (desk->engine)))
    g_main_context_iteration (NULL, TRUE);
}

static void
tear_down (Desk *desk, gconstpointer unused)
{
  rt_engine_shutdown (desk->engine);
  g_object_unref (desk->engine);
  g_hash_table_unref (desk->shown);
  for (int i = 0; i < AGENTS; i++)
    g_object_unref (desk->agents[i]);
}

/* With NULL, the ask has been answered. */
static void
ask (Desk *desk, int agent, const char *question)
{
  g_autoptr (JsonArray) asks = json_array_new ();

  if (question != NULL)
    json_array_add_object_element (asks, rt_json_build ("id", rt_json_of_string ("k"), "plugin",
                                                        rt_json_of_string ("lanes"), "question",
                                                        rt_json_of_string (question), NULL));
  rt_agent_set_asks (desk->agents[agent], asks);
  g_signal_emit_by_name (rt_engine_get_agents (desk->engine), "agent-changed", desk->agents[agent]);
}

static void
alert (Desk *desk, const char *text)
{
  g_autoptr (RtEvent) event =
      rt_event_new ("alert", NULL,
                    rt_json_build ("text", rt_json_of_string (text), "plugin",
                                   rt_json_of_string ("lanes"), NULL));

  rt_bus_publish (rt_engine_get_bus (desk->engine), event);
}

static void
await_post (Desk *desk)
{
  for (guint before = desk->posts; desk->posts == before;)
    g_main_context_iteration (NULL, TRUE);
}

static const RtNotice *
get_only (Desk *desk)
{
  g_autoptr (GList) notices = g_hash_table_get_values (desk->shown);

  g_assert_cmpuint (g_list_length (notices), ==, 1);
  return notices->data;
}

static void
test_asks (Desk *desk, gconstpointer unused)
{
  ask (desk, 0, "Run `make deploy`?");
  await_post (desk);
  g_assert_cmpstr (get_only (desk)->detail, ==, "lanes asks:\nRun `make deploy`?");
  g_assert_cmpstr (get_only (desk)->reason, ==, "lanes asks you to approve a step");
  g_assert_cmpstr (rt_json_string (get_only (desk)->yes.args, "answer"), ==, "approve");
  ask (desk, 0, NULL);
  ask (desk, 1, "Two\nlines");
  await_post (desk);
  g_assert_null (get_only (desk)->yes.label);
  g_assert_cmpstr (get_only (desk)->no.label, ==, "Reject");
}

static void
test_watched_and_switched_off (Desk *desk, gconstpointer unused)
{
  rt_settings_set (rt_engine_get_settings (desk->engine), "notify.plugin-alerts", "off", NULL);
  rt_notices_set_watched (rt_engine_get_notices (desk->engine), "a0");
  alert (desk, "Muted");
  ask (desk, 0, "Seen?");
  ask (desk, 1, "Unseen?");
  await_post (desk);
  g_assert_cmpstr (get_only (desk)->agent_id, ==, "a1");
  rt_notices_set_watched (rt_engine_get_notices (desk->engine), "a1");
  rt_settings_set (rt_engine_get_settings (desk->engine), "notify.plugin-alerts", NULL, NULL);
  alert (desk, "Heard");
  await_post (desk);
  g_assert_cmpstr (get_only (desk)->reason, ==, "Heard");
  g_assert_cmpstr (get_only (desk)->plugin, ==, "lanes");
}

static void
test_burst (Desk *desk, gconstpointer unused)
{
  for (int i = 0; i < AGENTS; i++)
    ask (desk, i, "Merge?");
  alert (desk, "Green");
  await_post (desk);
  g_assert_cmpstr (get_only (desk)->title, ==, "8 requests need you, 1 plugin alert");
  g_assert_null (get_only (desk)->yes.label);
  for (int i = 1; i < AGENTS; i++)
    ask (desk, i, NULL);
  g_assert_cmpstr (get_only (desk)->title, ==, "1 request needs you, 1 plugin alert");
  g_assert_cmpuint (desk->posts, ==, 1);
}

/* However asks come and go, each open one is told of exactly once, alone or in a burst. */
static void
test_any_order (Desk *desk, gconstpointer unused)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (int round = 0; round < 8; round++)
    {
      g_autoptr (GList) notices = NULL;
      guint64 told = 0;
      guint open = 0;

      for (int step = g_rand_int_range (random, 0, 14); step > 0; step--)
        ask (desk, g_rand_int_range (random, 1, AGENTS), g_rand_boolean (random) ? "Merge?" : NULL);
      ask (desk, 0, NULL);
      ask (desk, 0, "Merge?");
      await_post (desk);
      notices = g_hash_table_get_values (desk->shown);
      for (GList *link = notices; link != NULL; link = link->next)
        {
          const RtNotice *notice = link->data;

          told += notice->kind == RT_NOTICE_BURST ? g_ascii_strtoull (notice->title, NULL, 10) : 1;
        }
      for (int i = 0; i < AGENTS; i++)
        open += rt_agent_get_asks (desk->agents[i]) != NULL;
      g_assert_cmpuint (told, ==, open);
    }
  for (int i = 0; i < AGENTS; i++)
    ask (desk, i, NULL);
  g_assert_cmpuint (g_hash_table_size (desk->shown), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *home = g_dir_make_tmp (NULL, NULL);
  int status;

  g_setenv ("RATCHET_HOME", home, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/notices/asks", Desk, NULL, set_up, test_asks, tear_down);
  g_test_add ("/notices/watched-and-switched-off", Desk, NULL, set_up,
              test_watched_and_switched_off, tear_down);
  g_test_add ("/notices/burst", Desk, NULL, set_up, test_burst, tear_down);
  g_test_add ("/notices/any-order", Desk, NULL, set_up, test_any_order, tear_down);
  status = g_test_run ();
  rt_file_remove_tree (home, NULL);
  return status;
}
