/* The one event bus.
 *
 * A listener connects to the signal and hears what happens from then on. A subscriber, such as a
 * plugin, has a name, and each event is owed to it until it settles that event, across restarts.
 * To act at most once, claim it first; to act at least once, settle it afterwards. While the
 * journal cannot be written, events wait. */
#pragma once

#include "events/event.h"

#define RT_TYPE_BUS (rt_bus_get_type ())
G_DECLARE_FINAL_TYPE (RtBus, rt_bus, RT, BUS, GObject)

typedef void (*RtBusFunc) (RtEvent *event, gpointer user_data);
typedef gboolean (*RtBusFilter) (const RtEvent *event, gpointer user_data);

/* Signal: event (RtEvent *). */
RtBus *rt_bus_new (const char *journal_path, GError **error);

void rt_bus_publish (RtBus *self, RtEvent *event);

/* For a source whose events are derived from a log, and so may be derived again after a crash:
 * an event whose `number` is not above the source's last one is dropped. */
void rt_bus_publish_numbered (RtBus *self, const char *source, gint64 number, RtEvent *event);

/* The source has stored how far it came, and will not repeat itself. */
void rt_bus_retire (RtBus *self, const char *source);

/* Calls `func` for what `subscriber` is still owed, oldest first, and then for each new event
 * that passes `filter`, if there is one: the others cost the journal nothing.
 * Subscribe while the engine is being built, to hear of what happened when none ran. */
void rt_bus_subscribe (RtBus *self, const char *subscriber, RtBusFilter filter, RtBusFunc func,
                       gpointer user_data);

void rt_bus_settle (RtBus *self, const char *subscriber, const RtEvent *event);

/* Settles an event that has just been delivered. FALSE if that cannot be saved, in which case the
 * event comes again once it can. */
gboolean rt_bus_claim (RtBus *self, const char *subscriber, RtEvent *event);

/* Stops calling the subscriber. With `forget` it is owed nothing more; without, what it has not
 * settled waits for its next rt_bus_subscribe(). */
void rt_bus_unsubscribe (RtBus *self, const char *subscriber, gboolean forget);
