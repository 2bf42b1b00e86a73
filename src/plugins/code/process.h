/* The Node process of one code plugin, which takes one call at a time. It speaks JSON lines on its
 * descriptor 3, and nothing that it says is trusted.
 *
 *   To it     {"call": N, "event"}        Run the handlers of this event.
 *             {"ping": true}              Say whether you still respond.
 *             {"settings"}                The settings' values, now and after each change.
 *   From it   {"done": N, "failure"}      "failure" is optional.
 *             {"pong": true}              Also its first line.
 *             {"failure"}                 Something was thrown outside any call.
 *             {"log"}                     A line for the log.
 *             {"listen": EVENT}           It has a handler for this event.
 *             {"timer": ID, "every": MS}  Without "every", the timer ends.
 *             {"id", "op", "args"}        An operation: see api/peer.h. */
#pragma once

#include "events/event.h"
#include "plugins/plugin.h"

#define RT_TYPE_CODE_PROCESS (rt_code_process_get_type ())
G_DECLARE_FINAL_TYPE (RtCodeProcess, rt_code_process, RT, CODE_PROCESS, GObject)

/* Signals:
 *   returned (const char *failure)  The call is over; with NULL it worked.
 *   recovered ()                    After a call that was cut off, it takes calls again.
 *   told (JsonObject *)             A "failure", "listen" or "timer" message.
 *   lost (const char *cause)        It has ended. With NULL, that was the last call's doing, which
 *                                   has already failed. */
RtCodeProcess *rt_code_process_start (RtPlugin *plugin, const char *node, GError **error);

gboolean rt_code_process_is_free (RtCodeProcess *self);
void rt_code_process_call (RtCodeProcess *self, const RtEvent *event);

/* Takes `settings`. */
void rt_code_process_send_settings (RtCodeProcess *self, JsonObject *settings);

/* Ends it with all that it started, and drops the reference. No signal follows. */
void rt_code_process_end (RtCodeProcess *self);
