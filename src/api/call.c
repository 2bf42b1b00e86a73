#include "api/call.h"

#include "base/error.h"
#include "base/object.h"

#include <glib/gi18n.h>

struct _RtCall
{
  GObject parent_instance;
  RtEngine *engine;
  RtCaller caller;
  JsonObject *args;
  GCancellable *cancellable;
  gboolean over;
};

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

static void
reply (RtCall *self, const char *key, JsonNode *value, gboolean last)
{
  g_autoptr (JsonObject) message = rt_json_build (key, value, NULL);

  if (self->over)
    return;
  self->over = last;
  g_signal_emit (self, reply_signal, 0, message);
}

void
rt_call_emit (RtCall *self, JsonNode *item)
{
  reply (self, "item", item, FALSE);
}

void
rt_call_return (RtCall *self, JsonNode *result)
{
  reply (self, "result", result, TRUE);
}

void
rt_call_return_error (RtCall *self, GError *error)
{
  g_autoptr (GError) taken = error;

  reply (self, "error",
         rt_json_take_object (rt_json_build ("code", rt_json_of_string (rt_error_get_name (taken)),
                                             "message", rt_json_of_string (taken->message), NULL)),
         TRUE);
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
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (rt_call_parent_class)->finalize (object);
}

static void
rt_call_class_init (RtCallClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_call_finalize;
  reply_signal = rt_signal_new ("reply", RT_TYPE_CALL, JSON_TYPE_OBJECT);
}

static void
rt_call_init (RtCall *self)
{
  self->cancellable = g_cancellable_new ();
}
