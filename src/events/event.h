#pragma once

#include "base/json.h"

/* Immutable and reference-counted. */
typedef struct
{
  JsonObject *json; /* All of it: "event", "id", "time", and such as "agent". */
  const char *name; /* Such as "agent.finished". */
  const char *id;   /* The same for every delivery of this event. */
} RtEvent;

#define RT_TYPE_EVENT (rt_event_get_type ())
GType rt_event_get_type (void);

/* Takes `details`, which may be NULL. With a NULL `id` the event gets a random one. */
RtEvent *rt_event_new (const char *name, const char *id, JsonObject *details);

/* NULL unless `json` is what an event's `json` once was. */
RtEvent *rt_event_new_from_json (JsonObject *json);

RtEvent *rt_event_ref (RtEvent *self);
void rt_event_unref (RtEvent *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtEvent, rt_event_unref)

/* The id of the agent that it is about, or NULL. */
const char *rt_event_get_agent_id (const RtEvent *self);
