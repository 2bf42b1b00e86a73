/* Decides on each open prompt while Away mode is on. */
#include "away/away-private.h"

#include "away/commands.h"
#include "away/edits.h"
#include "base/paths.h"
#include "base/problems.h"
#include "base/text.h"
#include "claude/tools.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define MAX_SUBJECT_CHARS 300
#define REPLY                                                                                      \
  "The owner is away and cannot answer. Take the safest reasonable choice, and say which one you took."

typedef struct
{
  RtAway *away;
  RtAgent *agent;
  RtPrompt *prompt;
} Case;

static const char *
get_kind (RtPrompt *prompt)
{
  if (rt_prompt_get_kind (prompt) == RT_PROMPT_QUESTION)
    return "question";
  if (rt_tool_edits_files (rt_prompt_get_tool (prompt)))
    return "edit";
  return g_str_equal (rt_prompt_get_tool (prompt), "Bash") ? "command" : "other";
}

static gboolean
is_open (RtAgent *agent, RtPrompt *prompt)
{
  return g_list_store_find (G_LIST_STORE (rt_agent_get_prompts (agent)), prompt, NULL);
}

static gboolean
log_decision (const Case *it, const char *decision, const char *rule)
{
  const char *subject =
      rt_tool_get_subject (rt_prompt_get_tool (it->prompt), rt_prompt_get_input (it->prompt));
  g_autofree char *short_subject = subject != NULL ? rt_path_abbreviate (subject) : NULL;
  g_autofree char *shown = subject != NULL ? rt_text_summarize (short_subject, MAX_SUBJECT_CHARS)
                                           : rt_prompt_summarize (it->prompt);
  g_autoptr (GError) error = NULL;

  if (rt_away_log (it->away,
                   rt_json_build ("agentId", rt_json_of_string (rt_agent_get_id (it->agent)),
                                  "agent", rt_json_of_string (rt_agent_get_title (it->agent)),
                                  "request", rt_json_of_string (rt_prompt_get_id (it->prompt)),
                                  "kind", rt_json_of_string (get_kind (it->prompt)), "subject",
                                  rt_json_of_string (shown), "decision",
                                  rt_json_of_string (decision), "rule", rt_json_of_string (rule),
                                  NULL),
                   &error))
    return TRUE;
  rt_problem_report (_ ("Away mode decides nothing while it cannot keep its log. %s"),
                     error->message);
  return FALSE;
}

static void
conclude (const Case *it, gboolean allows, const char *rule)
{
  gboolean asks = rt_prompt_get_kind (it->prompt) == RT_PROMPT_QUESTION;
  guint count =
      asks ? rt_json_length (rt_json_array (rt_prompt_get_input (it->prompt), "questions")) : 0;
  g_autofree const char **replies = g_new0 (const char *, count + 1);
  RtAnswer answer = { .verdict = RT_VERDICT_ALLOW, .choices = replies, .by = "away" };
  const char *id = rt_prompt_get_id (it->prompt);

  for (guint i = 0; i < count; i++)
    replies[i] = REPLY;
  if (rt_away_is_on (it->away) && is_open (it->agent, it->prompt)
      && log_decision (it,
                       !allows ? "left"
                       : asks  ? "answered"
                               : "allowed",
                       rule)
      && allows)
    rt_agent_answer (it->agent, id, &answer, NULL);
  if (is_open (it->agent, it->prompt))
    g_hash_table_add (it->away->judged, g_strdup (id));
  g_hash_table_remove (it->away->judging, id);
}

static void
judge_command (const Case *it)
{
  JsonObject *input = rt_prompt_get_input (it->prompt);
  const char *line = rt_json_string (input, "command");
  g_auto (GStrv) entries = rt_away_dup_commands (it->away);
  g_autofree char *matched =
      line != NULL ? rt_away_match_command (line, (const char *const *) entries) : NULL;
  g_autofree char *rule =
      matched != NULL ? g_strdup_printf (_ ("On your list: %s"), matched) : NULL;

  if (rt_json_bool (input, "dangerouslyDisableSandbox"))
    conclude (it, FALSE, _ ("It asks to leave Claude Code’s sandbox"));
  else
    conclude (it, rule != NULL, rule != NULL ? rule : _ ("Not on your list"));
}

static void
look_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GStrv paths = data;

  g_task_return_pointer (
      task,
      paths != NULL ? (char *) rt_away_object_to_edit (paths[0], paths[1], cancellable) : NULL,
      NULL);
}

static void
looked_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Case *it = user_data;
  g_autoptr (RtAgent) agent = it->agent;
  g_autoptr (RtPrompt) prompt = it->prompt;
  const char *objection = g_task_propagate_pointer (G_TASK (result), NULL);
  const char *kind = get_kind (prompt);

  if (g_cancellable_is_cancelled (it->away->cancellable))
    return;
  if (g_str_equal (kind, "question"))
    conclude (it, TRUE, _ ("A question: told to take the safest reasonable choice"));
  else if (rt_prompt_was_demanded (prompt))
    conclude (it, FALSE, _ ("A rule or hook of yours says to ask"));
  else if (g_str_equal (kind, "edit"))
    conclude (it, objection == NULL,
              objection != NULL ? objection : _ ("An edit inside the agent’s own folder"));
  else if (g_str_equal (kind, "command"))
    judge_command (it);
  else
    conclude (it, FALSE, _ ("No rule covers it"));
}

static void
judge (RtAway *self, RtAgent *agent, RtPrompt *prompt)
{
  Case it = { self, g_object_ref (agent), g_object_ref (prompt) };
  g_autoptr (GTask) task =
      g_task_new (self, self->cancellable, looked_cb, g_memdup2 (&it, sizeof it));
  const char *paths[] = {
    rt_agent_get_cwd (agent),
    rt_tool_get_subject (rt_prompt_get_tool (prompt), rt_prompt_get_input (prompt)), NULL
  };

  g_hash_table_add (self->judging, g_strdup (rt_prompt_get_id (prompt)));
  if (g_str_equal (get_kind (prompt), "edit"))
    g_task_set_task_data (task, g_strdupv ((GStrv) paths), (GDestroyNotify) g_strfreev);
  rt_environment_run_in_thread (task, look_thread);
}

static void
judge_agent (RtAway *self, RtAgent *agent)
{
  GListModel *prompts = rt_away_is_on (self) && rt_agent_get_status (agent) == RT_STATUS_WAITING
                            ? rt_agent_get_prompts (agent)
                            : NULL;

  for (guint i = 0; prompts != NULL && i < g_list_model_get_n_items (prompts); i++)
    {
      g_autoptr (RtPrompt) prompt = g_list_model_get_item (prompts, i);

      if (!g_hash_table_contains (self->judged, rt_prompt_get_id (prompt))
          && !g_hash_table_contains (self->judging, rt_prompt_get_id (prompt)))
        judge (self, agent, prompt);
    }
}

void
rt_away_judge_all (RtAway *self)
{
  g_autoptr (GPtrArray) agents = rt_agents_list_group (self->agents, RT_GROUP_NEEDS_YOU);

  g_hash_table_remove_all (self->judged);
  for (guint i = 0; i < agents->len; i++)
    judge_agent (self, agents->pdata[i]);
}

void
rt_away_start_judging (RtAway *self)
{
  g_signal_connect_object (self->agents, "agent-changed", G_CALLBACK (judge_agent), self,
                           G_CONNECT_SWAPPED);
}
