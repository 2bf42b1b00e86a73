/* Brings an agent's process in line with its session: starts it, feeds it and ends it. Every step
 * follows from the log, so a new engine carries on where a killed one stopped. */
#include "agents/agent-private.h"

#include "base/text.h"
#include "claude/protocol.h"

/* A background command that ends empties the task list just before it starts a new turn. */
#define LINGER_MS 1000

/* How long Claude Code gets to end by itself, with its SessionEnd hooks. */
#define END_GRACE_MS 3000

gboolean
rt_agent_was_sent (RtAgent *self, const char *id)
{
  return self->process.sent != NULL && g_hash_table_contains (self->process.sent, id);
}

void
rt_agent_send (RtAgent *self, const char *id, const char *record, char *message)
{
  g_hash_table_add (self->process.sent, g_strdup (id));
  rt_kept_feed_take (self->process.kept, record, message);
}

void
rt_agent_send_rules (RtAgent *self)
{
  RtProject *project;
  g_auto (GStrv) rules = NULL;
  g_autofree char *joined = NULL;
  g_autofree char *request = NULL;

  if (rt_agent_get_keeper_pid (self) == 0)
    return;
  project = rt_agent_get_project (self);
  rules = project != NULL ? rt_project_dup_rules (project) : g_new0 (char *, 1);
  joined = g_strjoinv ("\n", rules);
  if (!rt_text_set (&self->process.rules, joined))
    return;
  request = rt_protocol_allow_rules ((const char *const *) rules);
  rt_kept_feed (self->process.kept, NULL, request);
}

void
rt_agent_end_process (RtAgent *self)
{
  g_autofree char *request = NULL;

  if (self->process.kept == NULL || self->process.end_sent)
    return;
  self->process.end_sent = TRUE;
  request = rt_protocol_request (NULL, "end_session", NULL);
  rt_kept_feed (self->process.kept, NULL, request);
  rt_kept_end (self->process.kept, END_GRACE_MS);
}

static void
composed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtAgent *self = RT_AGENT (source);
  g_autofree char *uuid = user_data;
  g_autofree char *message = rt_protocol_compose_finish (result);
  g_autofree char *record =
      rt_protocol_record ("fed", rt_json_build ("uuid", rt_json_of_string (uuid), NULL));

  if (message == NULL)
    return;
  g_clear_object (&self->process.composing);
  if (!self->process.end_sent)
    rt_agent_send (self, uuid, record, g_steal_pointer (&message));
}

/* One at a time, which keeps their order. Its record makes the log grow, and so brings the next. */
static void
feed_cb (JsonObject *unheard, const char *uuid, JsonNode *node, gpointer user_data)
{
  RtAgent *self = user_data;
  JsonObject *said = rt_json_object (unheard, uuid);
  g_autofree char *folder = NULL;

  if (self->process.composing != NULL || rt_json_bool (said, "fed")
      || rt_agent_was_sent (self, uuid))
    return;
  folder = rt_agent_dup_path (self, NULL);
  self->process.composing = g_cancellable_new ();
  rt_protocol_compose_async (self, said, folder, self->process.composing, composed_cb,
                             g_strdup (uuid));
}

static void
refuse_cb (JsonObject *unsupported, const char *id, JsonNode *node, gpointer user_data)
{
  g_autofree char *record =
      rt_protocol_record ("answered", rt_json_build ("request_id", rt_json_of_string (id), NULL));
  g_autofree char *message = rt_protocol_refusal (id, "ratchet does not support this request");

  if (!rt_agent_was_sent (user_data, id))
    rt_agent_send (user_data, id, record, g_steal_pointer (&message));
}

static void
linger_cb (gpointer user_data)
{
  RtAgent *self = user_data;
  g_autofree char *request = rt_protocol_request (RT_IDLE_CHECK_ID, "initialize", NULL);

  self->process.linger = 0;
  rt_kept_ask_strays (self->process.kept);
  rt_kept_feed (self->process.kept, NULL, request);
}

/* An idle process is ended once it is certain that nothing of it goes on in the background. */
static void
tend_idle (RtAgent *self)
{
  RtAgentProcess *process = &self->process;
  const RtSession *session = self->session;

  if (rt_agent_get_status (self) != RT_STATUS_DONE || session->tasks != NULL)
    {
      g_clear_handle_id (&process->linger, g_source_remove);
      process->idle_asked_at = 0;
    }
  else if (!session->idle_checked && process->idle_asked_at != session->event_count)
    {
      process->idle_asked_at = session->event_count;
      g_clear_handle_id (&process->linger, g_source_remove);
      process->linger = g_timeout_add_once (LINGER_MS, linger_cb, self);
      rt_kept_ask_strays (process->kept);
    }
  else if (session->idle_checked && session->wakeups == NULL && process->strays != NULL
           && process->strays[0] == NULL)
    rt_agent_record_fact (self, "end", json_object_new ());
}

static void
tend_process (RtAgent *self)
{
  const RtSession *session = self->session;

  /* A stalled log is not the whole truth, and after an exit the keeper is about to go. */
  if (rt_agent_get_keeper_pid (self) == 0 || rt_kept_get_stall (self->process.kept) != 0
      || !session->launched)
    return;
  if (session->ending)
    {
      rt_agent_end_process (self);
      return;
    }
  if (session->unheard != NULL)
    json_object_foreach_member (session->unheard, feed_cb, self);
  if (session->unsupported != NULL)
    json_object_foreach_member (session->unsupported, refuse_cb, self);
  tend_idle (self);
}

void
rt_agent_reconcile (RtAgent *self)
{
  if (self->launching != NULL)
    return;
  if (self->process.kept != NULL)
    tend_process (self);
  else if (self->reading != NULL)
    return; /* With no keeper, the read under way is the last, and may hold its exit. */
  else if (self->session->launched)
    rt_agent_record_fact (self, "exit",
                          rt_json_build ("lost", rt_json_of_bool (TRUE), "unwatched",
                                         rt_json_of_bool (!self->had_keeper), NULL));
  else if (rt_session_has_work (self->session))
    rt_agent_launch (self);
  else
    rt_agent_retire (self);
}

static void
release_keeper (RtAgent *self)
{
  RtAgentProcess *process = &self->process;

  if (process->kept != NULL)
    g_signal_handlers_disconnect_by_data (process->kept, self);
  g_clear_object (&process->kept);
  g_cancellable_cancel (process->composing);
  g_clear_object (&process->composing);
  g_clear_pointer (&process->sent, g_hash_table_unref);
  g_clear_handle_id (&process->linger, g_source_remove);
  g_strfreev (process->strays);
  g_free (process->rules);
  *process = (RtAgentProcess){ 0 };
}

static void
attached_cb (RtAgent *self)
{
  /* Only a read that starts now is sure to show all that the keeper was fed before. */
  if (self->reading != NULL)
    {
      g_cancellable_cancel (self->reading);
      g_clear_object (&self->reading);
    }
  rt_agent_send_rules (self);
  rt_agent_catch_up (self);
}

static void
strays_cb (RtAgent *self, GStrv commands)
{
  g_strfreev (self->process.strays);
  self->process.strays = g_strdupv (commands);
  rt_agent_catch_up (self);
}

static void
ended_cb (RtAgent *self)
{
  release_keeper (self);
  rt_agent_catch_up (self);
}

void
rt_agent_adopt (RtAgent *self, RtKept *kept)
{
  self->had_keeper = TRUE;
  self->process.kept = g_object_ref (kept);
  self->process.sent = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_signal_connect_swapped (kept, "attached", G_CALLBACK (attached_cb), self);
  g_signal_connect_swapped (kept, "grew", G_CALLBACK (rt_agent_catch_up), self);
  g_signal_connect_swapped (kept, "stalled", G_CALLBACK (rt_agent_catch_up), self);
  g_signal_connect_swapped (kept, "strays", G_CALLBACK (strays_cb), self);
  g_signal_connect_swapped (kept, "ended", G_CALLBACK (ended_cb), self);
}

void
rt_agent_wake (RtAgent *self)
{
  g_autofree char *socket_path = rt_agent_dup_path (self, RT_KEEPER_SOCKET);
  g_autoptr (RtKept) kept = rt_kept_attach (socket_path);

  if (kept != NULL)
    {
      rt_agent_adopt (self, kept);
      rt_kept_ask_strays (kept);
    }
  rt_agent_catch_up (self);
}

void
rt_agent_let_go (RtAgent *self)
{
  if (self->marked_live)
    rt_agent_save (self);
  rt_agent_cancel_launch (self);
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  release_keeper (self);
  self->host = NULL;
}
