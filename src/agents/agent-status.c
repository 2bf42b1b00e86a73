/* What every interface says about an agent. */
#include "agents/agent-private.h"

#include "base/text.h"

#include <glib/gi18n.h>

#define CENT 0.01

static guint
count_open_prompts (RtAgent *self, RtPrompt **oldest)
{
  GPtrArray *prompts = self->session->prompts;
  guint count = 0;

  for (guint i = prompts->len; i-- > 0;)
    if (!rt_agent_was_sent (self, rt_prompt_get_id (prompts->pdata[i])))
      {
        *oldest = prompts->pdata[i];
        count++;
      }
  return count;
}

RtStatus
rt_agent_get_status (RtAgent *self)
{
  RtStatus logged = rt_session_get_status (self->session);
  RtPrompt *oldest;

  /* An answer or a message counts from the moment it is given, before it is read back. */
  if (logged == RT_STATUS_WAITING && count_open_prompts (self, &oldest) == 0)
    return RT_STATUS_WORKING;
  return logged == RT_STATUS_DONE && self->offset < self->said ? RT_STATUS_WORKING : logged;
}

static gboolean
is_done (RtAgent *self)
{
  return rt_agent_get_status (self) == RT_STATUS_DONE;
}

RtAgentGroup
rt_agent_get_group (RtAgent *self)
{
  if (rt_agent_get_status (self) == RT_STATUS_WAITING || self->asks != NULL)
    return RT_GROUP_NEEDS_YOU;
  return is_done (self) ? RT_GROUP_DONE : RT_GROUP_WORKING;
}

RtOutcome
rt_agent_get_outcome (RtAgent *self)
{
  if (!is_done (self))
    return RT_OUTCOME_NONE;

  /* With none, its log lost even the first message. */
  return self->session->outcome != RT_OUTCOME_NONE ? self->session->outcome
                                                   : RT_OUTCOME_INTERRUPTED;
}

typedef struct
{
  const char *name;
  const char *word;
} State;

static const State *
find_state (RtAgent *self)
{
  static const State waiting = { "waiting", N_ ("needs you") };
  static const State by_outcome[] = {
    [RT_OUTCOME_NONE] = { "working", N_ ("working") },
    [RT_OUTCOME_OK] = { "done", N_ ("done") },
    [RT_OUTCOME_FAILED] = { "failed", N_ ("failed") },
    [RT_OUTCOME_STOPPED] = { "stopped", N_ ("stopped") },
    [RT_OUTCOME_INTERRUPTED] = { "failed", N_ ("interrupted") },
  };

  return rt_agent_get_group (self) == RT_GROUP_NEEDS_YOU ? &waiting
                                                         : &by_outcome[rt_agent_get_outcome (self)];
}

const char *
rt_agent_get_state (RtAgent *self)
{
  return find_state (self)->name;
}

char *
rt_cost_format (double cost)
{
  /* Translators: US dollars. */
  return cost > 0 && cost < CENT / 2 ? g_strdup (_ ("<$0.01"))
                                     : g_strdup_printf (_ ("$%.2f"), cost);
}

RtTrouble
rt_agent_get_trouble (RtAgent *self)
{
  return is_done (self) ? self->session->trouble : RT_TROUBLE_NONE;
}

const char *
rt_agent_get_error (RtAgent *self)
{
  return is_done (self) ? self->session->error : NULL;
}

gboolean
rt_agent_is_live (RtAgent *self)
{
  return self->process.kept != NULL || self->session->launched || !is_done (self);
}

gboolean
rt_agent_is_settled (RtAgent *self)
{
  return rt_agent_get_status (self) != RT_STATUS_WORKING && self->offset >= self->said;
}

gboolean
rt_agent_is_stopping (RtAgent *self)
{
  /* With a full disk, its processes end but its log has to wait. */
  if (self->process.kept != NULL && rt_kept_get_stall (self->process.kept) != 0)
    return FALSE;
  return self->process.end_sent || self->session->ending || self->overtaken > 0
         || self->offset < self->recorded;
}

static char *
describe_waiting (RtAgent *self)
{
  RtPrompt *oldest = NULL;
  guint more = count_open_prompts (self, &oldest) - 1;
  g_autofree char *first = rt_prompt_summarize (oldest);

  if (more == 0)
    return g_steal_pointer (&first);
  return g_strdup_printf (ngettext ("%s, and %u more request", "%s, and %u more requests", more),
                          first, more);
}

static const char *
describe_working (RtAgent *self)
{
  const RtSession *session = self->session;

  if (session->stopping)
    return _ ("Stopping…");
  if (self->progress != NULL)
    return self->progress;
  if (!session->initialized)
    return _ ("Starting…");
  return session->running && session->activity != NULL ? session->activity : _ ("Thinking…");
}

static const char *
describe_done (RtAgent *self)
{
  if (self->session->trouble == RT_TROUBLE_UNTRUSTED)
    return _ ("Not started: this folder has Claude settings that you have not trusted yet");
  if (self->session->error != NULL)
    return self->session->error;
  if (rt_agent_get_outcome (self) == RT_OUTCOME_OK)
    return self->session->activity != NULL ? self->session->activity : _ ("Done");
  return rt_agent_get_outcome (self) == RT_OUTCOME_STOPPED ? _ ("Stopped") : _ ("Interrupted");
}

char *
rt_agent_dup_status_line (RtAgent *self)
{
  int stall = self->process.kept != NULL ? rt_kept_get_stall (self->process.kept) : 0;
  const char *line;

  if (stall != 0)
    return g_strdup_printf (_ ("Its output is held until it can be saved: %s"), g_strerror (stall));
  if (rt_agent_get_status (self) == RT_STATUS_WAITING)
    return describe_waiting (self);
  if (self->asks != NULL)
    line = rt_json_string (rt_json_object_at (self->asks, 0), "question");
  else
    line = is_done (self) ? describe_done (self) : describe_working (self);
  return rt_text_summarize (line, 500);
}

static void
add_summary (GStrvBuilder *lines, const char *text)
{
  g_autofree char *line = rt_text_summarize (text, 120);

  g_strv_builder_add (lines, line);
}

GStrv
rt_agent_dup_background (RtAgent *self)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  const RtSession *session = self->session;

  for (guint i = 0; i < rt_json_length (session->tasks); i++)
    add_summary (lines, rt_json_string (rt_json_object_at (session->tasks, i), "description"));
  for (guint i = 0; i < rt_json_length (session->wakeups); i++)
    {
      const char *prompt = rt_json_string (rt_json_object_at (session->wakeups, i), "prompt");
      g_autofree char *line = g_strdup_printf (_ ("Scheduled: %s"), prompt != NULL ? prompt : "");

      add_summary (lines, line);
    }
  for (guint i = 0; self->process.strays != NULL && self->process.strays[i] != NULL; i++)
    add_summary (lines, self->process.strays[i]);
  return g_strv_builder_end (lines);
}

static JsonObject *
build_identity (RtAgent *self, RtStatus status)
{
  static const char *const statuses[] = { "working", "waiting", "done" };
  static const char *const keys[] = { "id", "name", "label", "plugin", "repoId", "cwd", "branch" };
  JsonObject *json = json_object_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    json_object_set_member (json, keys[i],
                            rt_json_of_string (rt_json_string (self->record, keys[i])));
  json_object_set_string_member (json, "status", statuses[status]);
  return json;
}

static JsonNode *
name_outcome (RtOutcome outcome)
{
  static const char *const outcomes[] = { NULL, "ok", "failed", "stopped", "interrupted" };

  return rt_json_of_string (outcomes[outcome]);
}

JsonObject *
rt_agent_to_brief_json (RtAgent *self)
{
  /* An event tells of the line that caused it, not of what has been sent since. */
  RtStatus status = rt_session_get_status (self->session);
  JsonObject *json = build_identity (self, status);

  json_object_set_member (
      json, "outcome",
      name_outcome (status == RT_STATUS_DONE ? self->session->outcome : RT_OUTCOME_NONE));
  return json;
}

static JsonNode *
list_pending (RtAgent *self)
{
  GPtrArray *prompts = self->session->prompts;
  JsonArray *pending = json_array_new ();

  for (guint i = 0; i < prompts->len; i++)
    if (!rt_agent_was_sent (self, rt_prompt_get_id (prompts->pdata[i])))
      json_array_add_object_element (pending, rt_prompt_to_json (prompts->pdata[i]));
  return rt_json_take_array (pending);
}

JsonObject *
rt_agent_to_json (RtAgent *self)
{
  static const char *const groups[] = { "needs-you", "working", "done" };
  static const char *const troubles[] = { NULL, "sign-in", "conversation-lost", "untrusted" };
  JsonObject *json = build_identity (self, rt_agent_get_status (self));
  g_autofree char *line = rt_agent_dup_status_line (self);
  g_autofree char *cost = rt_cost_format (rt_agent_get_cost (self));
  g_auto (GStrv) background = rt_agent_dup_background (self);

  json_object_set_member (json, "outcome", name_outcome (rt_agent_get_outcome (self)));
  json_object_set_member (json, "error", rt_json_of_string (rt_agent_get_error (self)));
  json_object_set_member (json, "trouble",
                          rt_json_of_string (troubles[rt_agent_get_trouble (self)]));
  json_object_set_member (json, "pending", list_pending (self));
  json_object_set_array_member (
      json, "asks", self->asks != NULL ? json_array_ref (self->asks) : json_array_new ());
  json_object_set_array_member (json, "notes", rt_agent_dup_notes (self));
  json_object_set_double_member (json, "costUsd", rt_agent_get_cost (self));
  json_object_set_string_member (json, "costText", cost);
  json_object_set_string_member (json, "state", rt_agent_get_state (self));
  json_object_set_string_member (json, "stateText", _ (find_state (self)->word));
  json_object_set_string_member (json, "group", groups[rt_agent_get_group (self)]);
  json_object_set_string_member (json, "activity", line);
  json_object_set_member (json, "background", rt_json_of_strv ((const char *const *) background));
  json_object_set_string_member (json, "repo", rt_agent_get_project_path (self));
  json_object_set_member (json, "model", rt_json_of_string (self->session->model));
  json_object_set_member (json, "keySource", rt_json_of_string (self->session->key_source));
  json_object_set_int_member (json, "contextUsed", self->session->context_used);
  json_object_set_int_member (json, "contextWindow", self->session->context_window);
  json_object_set_int_member (json, "createdAt", rt_agent_get_created (self));
  json_object_set_int_member (json, "updatedAt", rt_agent_get_updated (self));
  json_object_set_boolean_member (json, "live", rt_agent_is_live (self));
  json_object_set_boolean_member (json, "archived", rt_agent_is_archived (self));
  return json;
}
