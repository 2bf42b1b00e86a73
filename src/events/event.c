#include "events/event.h"

#include "base/clock.h"
#include "base/text.h"

G_DEFINE_BOXED_TYPE (RtEvent, rt_event, rt_event_ref, rt_event_unref)

RtEvent *
rt_event_new_from_json (JsonObject *json)
{
  RtEvent event = { json, rt_json_string (json, "event"), rt_json_string (json, "id") };

  if (event.name == NULL || event.id == NULL)
    return NULL;
  json_object_ref (json);
  return g_rc_box_dup (sizeof event, &event);
}

RtEvent *
rt_event_new (const char *name, const char *id, JsonObject *details)
{
  g_autoptr (JsonObject) json = details != NULL ? details : json_object_new ();
  g_autofree char *random_id = id == NULL ? rt_text_random_hex (16) : NULL;

  json_object_set_string_member (json, "event", name);
  json_object_set_string_member (json, "id", id != NULL ? id : random_id);
  json_object_set_int_member (json, "time", rt_clock_now ());
  return rt_event_new_from_json (json);
}

RtEvent *
rt_event_ref (RtEvent *self)
{
  return g_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  json_object_unref (((RtEvent *) data)->json);
}

void
rt_event_unref (RtEvent *self)
{
  g_rc_box_release_full (self, clear);
}

const char *
rt_event_get_agent_id (const RtEvent *self)
{
  return rt_json_string (rt_json_object (self->json, "agent"), "id");
}
