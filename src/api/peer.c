#include "api/peer.h"

#include "api/operations.h"

struct _RtPeer
{
  GObject parent_instance;
  RtEngine *engine;
  RtChannel *channel;
  GHashTable *calls; /* A set. */
};

G_DEFINE_FINAL_TYPE (RtPeer, rt_peer, G_TYPE_OBJECT)

RtPeer *
rt_peer_new (RtEngine *engine, RtChannel *channel)
{
  RtPeer *self = g_object_new (RT_TYPE_PEER, NULL);

  self->engine = g_object_ref (engine);
  self->channel = g_object_ref (channel);
  return self;
}

static void
reply_cb (RtPeer *self, const RtReply *reply, RtCall *call)
{
  rt_channel_send_bytes (self->channel, reply->line);
  if (reply->last)
    g_hash_table_remove (self->calls, call);
}

void
rt_peer_serve (RtPeer *self, const RtCaller *caller, const RtRequest *request)
{
  g_autoptr (RtCall) call = rt_call_new_for_request (self->engine, caller, request);

  g_hash_table_add (self->calls, g_object_ref (call));
  g_signal_connect_object (call, "reply", G_CALLBACK (reply_cb), self, G_CONNECT_SWAPPED);
  if (request->error != NULL)
    rt_call_return_error (call, g_error_copy (request->error));
  else
    rt_operations_run (rt_json_string (request->json, "op"), call);
}

static void
cancel_cb (gpointer call, gpointer same, gpointer unused)
{
  rt_call_cancel (call);
}

static void
rt_peer_finalize (GObject *object)
{
  RtPeer *self = RT_PEER (object);

  g_hash_table_foreach (self->calls, cancel_cb, NULL);
  g_hash_table_unref (self->calls);
  g_object_unref (self->channel);
  g_object_unref (self->engine);
  G_OBJECT_CLASS (rt_peer_parent_class)->finalize (object);
}

static void
rt_peer_class_init (RtPeerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_peer_finalize;
}

static void
rt_peer_init (RtPeer *self)
{
  self->calls = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
}
