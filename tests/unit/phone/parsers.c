#include "phone/reach.h"
#include "settings/topic.h"

#define SEED 10

static char *
make_noise (GRand *random, const char *const *pieces, guint count)
{
  GString *text = g_string_new (NULL);

  for (int i = g_rand_int_range (random, 0, 6); i > 0; i--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, count)]);
  return g_string_free (text, FALSE);
}

static void
test_topics_as_typed (void)
{
  static const char *const good[][3] = {
    { "https://push.example/a_B-1", "https://push.example/", NULL },
    { " HTTPS://push.example/a_B-1/\r\n", "https://push.example/", NULL },
    { "http://[::1]:81/n%20x/a_B-1", "http://[::1]:81/n%20x/", NULL },
    { "https://me:p%40ss@push.example/a_B-1", "https://push.example/", "Basic bWU6cEBzcw==" },
  };
  static const char *const bad[] = {
    "topic",      "https://push.example", "https://push.example/", "ftp://a/b",
    "https:///b", "https://a/b c",        "https://a/b?c=d",       "https://a/b#c"
  };

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_autoptr (RtTopic) topic = rt_topic_parse (good[i][0], NULL);

      g_assert_cmpstr (topic->server, ==, good[i][1]);
      g_assert_cmpstr (topic->name, ==, "a_B-1");
      g_assert_cmpstr (topic->authorization, ==, good[i][2]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_null (rt_topic_parse (bad[i], NULL));
}

static void
test_topics_read_back (void)
{
  static const char *const pieces[] = { "a",   "/",  "/t", "@",     ":", "%",
                                        "%2f", "..", "é",  "[::1]", " " };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 2000; round++)
    {
      g_autofree char *noise = make_noise (random, pieces, G_N_ELEMENTS (pieces));
      g_autofree char *url = g_strconcat ("https://", noise, NULL);
      g_autoptr (RtTopic) topic = rt_topic_parse (url, NULL);
      g_autofree char *joined =
          topic != NULL ? g_strconcat (topic->server, topic->name, NULL) : NULL;
      g_autoptr (RtTopic) again = topic != NULL ? rt_topic_parse (joined, NULL) : NULL;

      if (topic == NULL)
        continue;
      g_assert_cmpstr (again->server, ==, topic->server);
      g_assert_cmpstr (again->name, ==, topic->name);
      g_assert_null (again->authorization);
    }
}

static RtReach *
parse_reach (const char *way, const char *listen)
{
  g_autoptr (JsonObject) json =
      rt_json_build ("way", rt_json_of_string (way), "listen", rt_json_of_string (listen), NULL);

  return rt_reach_new (json, NULL);
}

static const char *const address_pieces[] = { "127.0.0.1", "0.0.0.0",   "192.0.2.7", "[::1]",
                                              "[::]",      "localhost", ":80",       ":99999",
                                              "@",         ".example",  "/",         "#",
                                              "" };

static void
test_only_loopback_is_plain (void)
{
  static const char *const ways[] = { NULL, "tailscale", "lan", "local", "other" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  guint exposed = 0;

  for (int round = 0; round < 3000; round++)
    {
      g_autofree char *listen = make_noise (random, address_pieces, G_N_ELEMENTS (address_pieces));
      g_autoptr (RtReach) reach = parse_reach (ways[round % G_N_ELEMENTS (ways)], listen);

      if (reach == NULL
          || g_inet_address_get_is_loopback (g_inet_socket_address_get_address (reach->address)))
        continue;
      g_assert_cmpint (reach->way, ==, RT_WAY_LAN);
      exposed++;
    }
  g_assert_cmpuint (exposed, >, 50);
}

static void
test_only_our_address_is_a_host (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (RtReach) reach = parse_reach ("lan", NULL);
  g_autoptr (GInetAddress) plain = g_inet_address_new_from_string ("192.0.2.7");
  g_autoptr (GInetAddress) mapped = g_inet_address_new_from_string ("::ffff:192.0.2.7");

  for (int round = 0; round < 3000; round++)
    {
      g_autofree char *host = make_noise (random, address_pieces, G_N_ELEMENTS (address_pieces));
      g_autofree char *origin = rt_reach_dup_origin (reach, host, round % 2 ? plain : mapped);

      g_assert_cmpint (origin != NULL, ==,
                       g_str_equal (host, "192.0.2.7") || g_str_equal (host, "192.0.2.7:80"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/topic/as-typed", test_topics_as_typed);
  g_test_add_func ("/topic/read-back", test_topics_read_back);
  g_test_add_func ("/reach/only-loopback-is-plain", test_only_loopback_is_plain);
  g_test_add_func ("/reach/only-our-address-is-a-host", test_only_our_address_is_a_host);
  return g_test_run ();
}
