#include "api/server.h"

#include "api/client.h"
#include "api/code/operations.h"
#include "api/peer.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/problems.h"
#include "base/socket.h"
#include "base/store.h"
#include "keeper/tree.h"

#include <unistd.h>

struct _RtServer
{
  GObject parent_instance;
  RtEngine *engine;
  RtRank rank;
  GSocket *listener;
  guint accept_source;
  GPtrArray *clients;
  guint problems_told;
  gboolean yielding;
};

typedef struct
{
  RtServer *server;
  RtChannel *channel;
  RtPeer *peer;
  gboolean kept; /* It runs under one of this home's keepers. */
} Client;

G_DEFINE_FINAL_TYPE (RtServer, rt_server, G_TYPE_OBJECT)

static guint yield_signal;
static guint vacated_signal;

static void
client_free (gpointer data)
{
  Client *client = data;

  g_clear_object (&client->peer);
  rt_channel_close (client->channel);
  g_object_unref (client->channel);
  g_free (client);
}

static void
tell (Client *client, const char *key, JsonNode *value)
{
  g_autoptr (JsonObject) message = rt_json_build (key, value, NULL);
  g_autofree char *line = rt_json_print_object (message, FALSE);

  rt_channel_send (client->channel, line);
}

static void
tell_problems (Client *client)
{
  g_auto (GStrv) problems = rt_problems_list (client->server->problems_told);

  for (guint i = 0; problems[i] != NULL; i++, client->server->problems_told++)
    tell (client, "problem", rt_json_of_string (problems[i]));
}

static void
consider_yielding (Client *client, RtRank rival)
{
  RtServer *self = client->server;
  gboolean yields = rival > self->rank;

  tell (client, "result",
        rt_json_take_object (rt_json_build ("yielded", rt_json_of_bool (yields), "rank",
                                            rt_json_of_int (self->rank), NULL)));
  if (yields)
    {
      self->yielding = TRUE;
      g_signal_emit (self, yield_signal, 0);
    }
  else if (rival == RT_RANK_WINDOW)
    g_signal_emit_by_name (self->engine, "present");
}

static void
request_cb (Client *client, const RtRequest *request)
{
  const char *token = rt_json_string (request->json, "token");
  RtAgent *agent =
      token != NULL ? rt_agents_lookup_token (rt_engine_get_agents (client->server->engine), token)
                    : NULL;
  RtCaller caller = { token != NULL || client->kept ? RT_CALLER_PROGRAM : RT_CALLER_OWNER,
                      agent != NULL ? rt_agent_get_id (agent) : NULL };

  if (caller.kind == RT_CALLER_OWNER && rt_json_string_is (request->json, "op", "yield"))
    {
      consider_yielding (client, rt_json_int (rt_json_object (request->json, "args"), "rank"));
      return;
    }
  if (caller.kind == RT_CALLER_OWNER)
    tell_problems (client);
  rt_peer_serve (client->peer, &caller, request);
}

static void
closed_cb (Client *client)
{
  RtServer *self = client->server;

  g_ptr_array_remove_fast (self->clients, client);
  if (self->clients->len == 0)
    g_signal_emit (self, vacated_signal, 0);
}

static void
accept_cb (GSocket *socket, gpointer user_data)
{
  RtServer *self = user_data;
  g_autoptr (GCredentials) credentials = g_socket_get_credentials (socket, NULL);
  Client *client = g_new0 (Client, 1);

  client->server = self;
  client->channel = rt_channel_new_for_requests (socket);
  client->peer = rt_peer_new (self->engine, client->channel);
  client->kept = credentials != NULL
                 && tree_is_kept (g_credentials_get_unix_pid (credentials, NULL), rt_home ());
  g_signal_connect_swapped (client->channel, "request", G_CALLBACK (request_cb), client);
  g_signal_connect_swapped (client->channel, "closed", G_CALLBACK (closed_cb), client);
  g_ptr_array_add (self->clients, client);
}

/* What went wrong while the agents were listed is known only now, just before the calls that
 * waited for them are answered. */
static void
loaded_cb (RtServer *self)
{
  if (self->clients->len > 0 && !((Client *) self->clients->pdata[0])->kept)
    tell_problems (self->clients->pdata[0]);
}

RtServer *
rt_server_new (RtRank rank, GError **error)
{
  g_autoptr (GSource) accepting = NULL;
  g_autoptr (RtServer) self = g_object_new (RT_TYPE_SERVER, NULL);
  g_autofree char *path = rt_client_dup_socket_path ();

  self->rank = rank;
  self->listener = rt_socket_listen (path, error);
  self->engine = self->listener != NULL ? rt_engine_new (error) : NULL;
  if (self->engine == NULL)
    {
      unlink (path);
      rt_claim_release ();
      return NULL;
    }
  rt_code_operations_offer (self->engine);
  accepting = rt_socket_accept_source_new (self->listener, accept_cb, self);
  self->accept_source = g_source_attach (accepting, NULL);
  g_signal_connect_object (rt_engine_get_agents (self->engine), "loaded", G_CALLBACK (loaded_cb),
                           self, G_CONNECT_SWAPPED);
  rt_claim_end_turn ();
  return g_steal_pointer (&self);
}

RtEngine *
rt_server_get_engine (RtServer *self)
{
  return self->engine;
}

gboolean
rt_server_has_clients (RtServer *self)
{
  return self->clients->len > 0;
}

void
rt_server_stop (RtServer *self)
{
  g_autofree char *path = rt_client_dup_socket_path ();

  unlink (path);
  g_clear_handle_id (&self->accept_source, g_source_remove);
  g_clear_object (&self->listener);
  /* The shutdown runs the main loop, and a half-stopped engine must take no request. */
  for (guint i = 0; i < self->clients->len; i++)
    {
      Client *client = self->clients->pdata[i];

      g_signal_handlers_disconnect_by_func (client->channel, request_cb, client);
    }

  /* Sends the results that wait for the disk. */
  rt_store_flush ();
  g_main_context_iteration (NULL, FALSE);
  rt_engine_shutdown (self->engine);
  /* A call that is cut short may save something, so that comes before the next engine does. */
  for (guint i = 0; i < self->clients->len; i++)
    g_clear_object (&((Client *) self->clients->pdata[i])->peer);
  rt_store_flush ();
  rt_claim_release ();
  for (guint i = 0; !self->yielding && i < self->clients->len; i++)
    tell (self->clients->pdata[i], "bye", rt_json_of_bool (TRUE));
  g_ptr_array_set_size (self->clients, 0);
}

static void
rt_server_finalize (GObject *object)
{
  RtServer *self = RT_SERVER (object);

  g_ptr_array_unref (self->clients);
  g_clear_object (&self->listener);
  g_clear_object (&self->engine);
  G_OBJECT_CLASS (rt_server_parent_class)->finalize (object);
}

static void
rt_server_class_init (RtServerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_server_finalize;
  yield_signal = rt_signal_new ("yield", RT_TYPE_SERVER, G_TYPE_NONE);
  vacated_signal = rt_signal_new ("vacated", RT_TYPE_SERVER, G_TYPE_NONE);
}

static void
rt_server_init (RtServer *self)
{
  self->clients = g_ptr_array_new_with_free_func (client_free);
}
