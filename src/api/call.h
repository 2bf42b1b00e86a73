/* One call of an operation, from its arguments to its result. */
#pragma once

#include "base/request.h"
#include "engine/engine.h"

typedef enum
{
  RT_CALLER_OWNER = 1 << 0,
  RT_CALLER_PHONE = 1 << 1,
  RT_CALLER_PROGRAM = 1 << 2, /* Anything that ratchet started, an agent included. */
  RT_CALLER_PLUGIN = 1 << 3,  /* A code plugin, on the socket that it inherited. */
} RtCallerKind;

typedef struct
{
  RtCallerKind kind;
  const char *name;               /* The agent's id, the plugin's name or the device's; or NULL. */
  const char *const *permissions; /* A plugin's. */
} RtCaller;

/* One of {"item"}, {"result"} and {"error": {"code", "message"}}, with the "id" of its request. */
typedef struct
{
  GBytes *line;  /* With its newline. */
  GError *error; /* If it is one. */
  gboolean last; /* A result or an error. */
} RtReply;

#define RT_TYPE_CALL (rt_call_get_type ())
G_DECLARE_FINAL_TYPE (RtCall, rt_call, RT, CALL, GObject)

/* Signal, for the transport: reply (const RtReply *). A result waits until the disk has what the
 * owner decided since the call began, so that a power cut cannot undo what was confirmed.
 *
 * The transport holds the call until the last reply, or cancels and drops it when its client
 * leaves. So an operation that waits for a signal connects with g_signal_connect_object(). */
RtCall *rt_call_new (RtEngine *engine, const RtCaller *caller, JsonObject *args);
RtCall *rt_call_new_for_request (RtEngine *engine, const RtCaller *caller,
                                 const RtRequest *request);
void rt_call_cancel (RtCall *self);

RtEngine *rt_call_get_engine (RtCall *self);
RtAgents *rt_call_get_agents (RtCall *self);
RtPlugins *rt_call_get_plugins (RtCall *self);
RtAsks *rt_call_get_asks (RtCall *self);
const RtCaller *rt_call_get_caller (RtCall *self);
GCancellable *rt_call_get_cancellable (RtCall *self);
JsonObject *rt_call_get_args (RtCall *self);

/* The argument "images", as GBytes. */
GPtrArray *rt_call_get_images (RtCall *self);

/* A string argument: NULL if it is missing, which for `require` is an error. */
const char *rt_call_get_string (RtCall *self, const char *key);
const char *rt_call_require_string (RtCall *self, const char *key, GError **error);

/* The agent that the argument "id" names, by a unique prefix. */
RtAgent *rt_call_get_agent (RtCall *self, GError **error);

/* The agent that is calling, or NULL. */
RtAgent *rt_call_get_calling_agent (RtCall *self);

/* These take their node or error. Each does nothing once the call is over. */
void rt_call_emit (RtCall *self, JsonNode *item);
void rt_call_return (RtCall *self, JsonNode *result);
void rt_call_return_error (RtCall *self, GError *error);

/* Emits `text`. It has the form of a callback for progress. */
void rt_call_emit_text (const char *text, gpointer call);

/* An item, or if `last` the result, that may be too large for the main loop to build and print. A
 * worker thread calls `describe` and then `destroy`. Replies keep their order. */
typedef JsonNode *(*RtDescribeFunc) (gpointer data);
void rt_call_reply_aside (RtCall *self, gboolean last, RtDescribeFunc describe, gpointer data,
                          GDestroyNotify destroy);

/* Returns `error` if there is one, else `result`. With neither, the call goes on. */
void rt_call_finish (RtCall *self, JsonNode *result, GError *error);

/* The result of an operation that gives an agent; NULL for none. */
JsonNode *rt_call_describe_agent (RtAgent *agent);

/* The result of an operation that has nothing to tell: {} if `succeeded`, else NULL. */
JsonNode *rt_call_done (gboolean succeeded);
