#include "api/call.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/object.h"
#include "base/store.h"

#include <glib/gi18n.h>

struct _RtCall
{
  GObject parent_instance;
  RtEngine *engine;
  RtCaller caller;
  JsonObject *args;
  GPtrArray *images;
  char *id; /* Its request's, printed; or NULL. */
  GCancellable *cancellable;
  guint decisions; /* Their count when the call began. */
  GQueue replies;  /* Pending. */
  gboolean over;
};

typedef struct
{
  RtReply reply;
  guint waits; /* For a worker thread, and for the disk. */
  RtCall *call;
  RtDescribeFunc describe;
  gpointer data;
  GDestroyNotify destroy;
} Pending;

G_DEFINE_FINAL_TYPE (RtCall, rt_call, G_TYPE_OBJECT)

static guint reply_signal;

RtCall *
rt_call_new (RtEngine *engine, const RtCaller *caller, JsonObject *args)
{
  RtCall *self = g_object_new (RT_TYPE_CALL, NULL);

  self->engine = g_object_ref (engine);
  self->caller = (RtCaller){ caller->kind, g_strdup (caller->name),
                             (const char *const *) g_strdupv ((GStrv) caller->permissions) };
  self->args = args != NULL ? json_object_ref (args) : json_object_new ();
  self->decisions = rt_store_count_decisions ();
  return self;
}

RtCall *
rt_call_new_for_request (RtEngine *engine, const RtCaller *caller, const RtRequest *request)
{
  RtCall *self = rt_call_new (engine, caller, rt_json_object (request->json, "args"));
  JsonNode *id = rt_json_member (request->json, "id");

  self->images = g_ptr_array_ref (request->images);
  self->id = id != NULL ? rt_json_print (id, FALSE) : g_strdup ("null");
  return self;
}

void
rt_call_cancel (RtCall *self)
{
  self->over = TRUE;
  g_cancellable_cancel (self->cancellable);
}

RtEngine *
rt_call_get_engine (RtCall *self)
{
  return self->engine;
}

RtAgents *
rt_call_get_agents (RtCall *self)
{
  return rt_engine_get_agents (self->engine);
}

RtPlugins *
rt_call_get_plugins (RtCall *self)
{
  return rt_engine_get_plugins (self->engine);
}

RtAsks *
rt_call_get_asks (RtCall *self)
{
  return rt_engine_get_asks (self->engine);
}

const RtCaller *
rt_call_get_caller (RtCall *self)
{
  return &self->caller;
}

GCancellable *
rt_call_get_cancellable (RtCall *self)
{
  return self->cancellable;
}

JsonObject *
rt_call_get_args (RtCall *self)
{
  return self->args;
}

GPtrArray *
rt_call_get_images (RtCall *self)
{
  if (self->images == NULL)
    self->images = rt_request_take_images (self->args);
  return self->images;
}

const char *
rt_call_get_string (RtCall *self, const char *key)
{
  return rt_json_string (self->args, key);
}

const char *
rt_call_require_string (RtCall *self, const char *key, GError **error)
{
  const char *value = rt_json_string (self->args, key);

  if (value == NULL)
    rt_fail (error, RT_ERROR_USAGE, _ ("The argument “%s” is missing, or is not text"), key);
  return value;
}

RtAgent *
rt_call_get_agent (RtCall *self, GError **error)
{
  return rt_agents_find (rt_call_get_agents (self), rt_call_get_string (self, "id"), error);
}

RtAgent *
rt_call_get_calling_agent (RtCall *self)
{
  return self->caller.kind == RT_CALLER_PROGRAM
             ? rt_agents_lookup (rt_call_get_agents (self), self->caller.name)
             : NULL;
}

/* Takes `value`. Safe on any thread. */
static void
print_reply (Pending *pending, JsonNode *value)
{
  RtReply *reply = &pending->reply;
  g_autoptr (JsonNode) taken = value;
  g_autofree char *text = rt_json_print (taken, FALSE);
  const char *key = reply->error != NULL ? "error" : reply->last ? "result" : "item";
  const char *id = pending->call->id;
  char *line =
      g_strconcat ("{\"", key, "\":", text, id != NULL ? ",\"id\":" : "", id ?: "", "}\n", NULL);

  reply->line = rt_bytes_new_take (line, strlen (line));
}

static void
end_wait (Pending *ended)
{
  g_autoptr (RtCall) self = ended->call;

  ended->waits--;
  while (self->replies.length > 0 && ((Pending *) self->replies.head->data)->waits == 0)
    {
      g_autofree Pending *pending = g_queue_pop_head (&self->replies);

      if (!g_cancellable_is_cancelled (self->cancellable))
        g_signal_emit (self, reply_signal, 0, &pending->reply);
      g_bytes_unref (pending->reply.line);
      g_clear_error (&pending->reply.error);
    }
}

static Pending *
begin_wait (Pending *pending)
{
  g_object_ref (pending->call);
  pending->waits++;
  return pending;
}

static void
waited_cb (GObject *source, GAsyncResult *result, gpointer pending)
{
  end_wait (pending);
}

/* It waits to be printed. */
static Pending *
queue_reply (RtCall *self, gboolean last, const GError *error)
{
  Pending *pending = g_new0 (Pending, 1);

  *pending = (Pending){ { NULL, error != NULL ? g_error_copy (error) : NULL, last }, 0, self };
  self->over = last;
  g_queue_push_tail (&self->replies, pending);
  if (last && error == NULL && rt_store_count_decisions () != self->decisions)
    rt_store_flush_async (NULL, waited_cb, begin_wait (pending));
  return begin_wait (pending);
}

static void
reply (RtCall *self, gboolean last, JsonNode *value, const GError *error)
{
  g_autoptr (JsonNode) taken = value;
  Pending *pending;

  if (self->over)
    return;
  pending = queue_reply (self, last, error);
  print_reply (pending, g_steal_pointer (&taken));
  end_wait (pending);
}

static void
describe_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Pending *pending = data;

  print_reply (pending, pending->describe (pending->data));
  pending->destroy (pending->data);
  g_task_return_boolean (task, TRUE);
}

void
rt_call_reply_aside (RtCall *self, gboolean last, RtDescribeFunc describe, gpointer data,
                     GDestroyNotify destroy)
{
  g_autoptr (GTask) task = NULL;
  Pending *pending;

  if (self->over)
    {
      destroy (data);
      return;
    }
  pending = queue_reply (self, last, NULL);
  pending->describe = describe;
  pending->data = data;
  pending->destroy = destroy;
  task = g_task_new (NULL, NULL, waited_cb, pending);
  g_task_set_task_data (task, pending, NULL);
  g_task_run_in_thread (task, describe_thread);
}

void
rt_call_emit (RtCall *self, JsonNode *item)
{
  reply (self, FALSE, item, NULL);
}

void
rt_call_emit_text (const char *text, gpointer call)
{
  rt_call_emit (call, rt_json_of_string (text));
}

void
rt_call_return (RtCall *self, JsonNode *result)
{
  reply (self, TRUE, result, NULL);
}

void
rt_call_return_error (RtCall *self, GError *error)
{
  g_autoptr (GError) taken = error;

  reply (self, TRUE,
         rt_json_take_object (rt_json_build ("code", rt_json_of_string (rt_error_get_name (taken)),
                                             "message", rt_json_of_string (taken->message), NULL)),
         taken);
}

void
rt_call_finish (RtCall *self, JsonNode *result, GError *error)
{
  g_autoptr (JsonNode) taken = result;

  if (error != NULL)
    rt_call_return_error (self, error);
  else if (taken != NULL)
    rt_call_return (self, g_steal_pointer (&taken));
}

JsonNode *
rt_call_describe_agent (RtAgent *agent)
{
  return agent != NULL ? rt_json_take_object (rt_agent_to_json (agent)) : NULL;
}

JsonNode *
rt_call_done (gboolean succeeded)
{
  return succeeded ? rt_json_take_object (json_object_new ()) : NULL;
}

static void
rt_call_finalize (GObject *object)
{
  RtCall *self = RT_CALL (object);

  g_object_unref (self->engine);
  g_free ((char *) self->caller.name);
  g_strfreev ((GStrv) self->caller.permissions);
  json_object_unref (self->args);
  g_clear_pointer (&self->images, g_ptr_array_unref);
  g_free (self->id);
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (rt_call_parent_class)->finalize (object);
}

static void
rt_call_class_init (RtCallClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_call_finalize;
  reply_signal = rt_signal_new ("reply", RT_TYPE_CALL, G_TYPE_POINTER);
}

static void
rt_call_init (RtCall *self)
{
  self->cancellable = g_cancellable_new ();
}
