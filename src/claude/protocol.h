/* The lines that we send to Claude Code, and our own records among its output.
 *
 * An agent's log is Claude Code's output with records of the form
 * {"type": "ratchet", "subtype": …, "time": MS} in between:
 *
 *   created   agent, conversation
 *                          The agent's identity, so that the log alone can restore it.
 *   said      uuid, text, images [{file, type}], plugin, nudge
 *                          A message for the agent. `plugin` wrote it, if that is set.
 *   fed       uuid         The running process has been given that message.
 *   answered  request_id, tool_use_id, verdict, message, answers, by
 *   resume    fresh        Try again; with `fresh`, in a new conversation.
 *   launched  notes {plugin: text}, changes {plugin: [option…]}
 *   end       stop         We are ending the process; with `stop`, on the owner's word.
 *   exit      code, signal, stderr   From the keeper. Or, from the engine: `lost` for a process
 *                          that vanished, `unwatched` if no engine ran when it did, and `error`
 *                          and `trouble` for one that never started.
 */
#pragma once

#include "base/json.h"

/* The request id under which an idle process is asked whether it has plans. */
#define RT_IDLE_CHECK_ID "ratchet-idle-check"

/* Each returns one line of JSON, and takes its JsonObject, which may be NULL. */
char *rt_protocol_record (const char *subtype, JsonObject *fields);
char *rt_protocol_request (const char *id, const char *subtype, JsonObject *fields);
char *rt_protocol_response (const char *id, JsonObject *response);
char *rt_protocol_refusal (const char *id, const char *reason);

/* The message for a `said` record, whose images are read from `folder`. It can be megabytes long,
 * so it is made on a worker thread. NULL only when cancelled. */
void rt_protocol_compose_async (gpointer source, JsonObject *said, const char *folder,
                                GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);
char *rt_protocol_compose_finish (GAsyncResult *result);

/* Replaces the rules that a running process allows without asking. */
char *rt_protocol_allow_rules (const char *const *rules);

/* Whether the owner can choose that permission mode. */
gboolean rt_protocol_check_mode (const char *mode, GError **error);
