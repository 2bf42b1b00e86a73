#include "claude/prompt.h"

#include "base/error.h"
#include "base/text.h"
#include "claude/protocol.h"
#include "claude/tools.h"

#include <glib/gi18n.h>

struct _RtPrompt
{
  GObject parent_instance;
  JsonObject *line;
  JsonObject *request;
  GStrv always_rules;
};

G_DEFINE_FINAL_TYPE (RtPrompt, rt_prompt, G_TYPE_OBJECT)

static void
add_rule (GStrvBuilder *rules, const char *tool, const char *content)
{
  g_autoptr (GString) rule = g_string_new (tool);

  if (content != NULL)
    {
      g_string_append_c (rule, '(');
      for (const char *c = content; *c != '\0'; c++)
        {
          if (strchr ("\\()", *c) != NULL)
            g_string_append_c (rule, '\\');
          g_string_append_c (rule, *c);
        }
      g_string_append_c (rule, ')');
    }
  if (tool != NULL)
    g_strv_builder_add (rules, rule->str);
}

/* For an edit, Claude Code suggests a mode, which would hold for one process only. The rule that
 * stands in for it is relative, so that it also holds in the project's other worktrees. */
static GStrv
find_always_rules (RtPrompt *self)
{
  JsonArray *suggestions = rt_json_array (self->request, "permission_suggestions");
  g_autoptr (GStrvBuilder) rules = g_strv_builder_new ();
  gboolean accepts_edits = FALSE;
  gboolean outside = FALSE;

  if (rt_prompt_get_kind (self) != RT_PROMPT_PERMISSION
      || rt_json_bool (self->request, "suppress_always_allow_rule"))
    return g_strv_builder_end (rules);
  for (guint i = 0; i < rt_json_length (suggestions); i++)
    {
      JsonObject *suggestion = rt_json_object_at (suggestions, i);
      JsonArray *offered = rt_json_array (suggestion, "rules");

      accepts_edits |= rt_json_string_is (suggestion, "mode", "acceptEdits");
      outside |= rt_json_string_is (suggestion, "type", "addDirectories");
      if (rt_json_string_is (suggestion, "type", "addRules")
          && rt_json_string_is (suggestion, "behavior", "allow"))
        for (guint j = 0; j < rt_json_length (offered); j++)
          add_rule (rules, rt_json_string (rt_json_object_at (offered, j), "toolName"),
                    rt_json_string (rt_json_object_at (offered, j), "ruleContent"));
    }
  if (accepts_edits && !outside && rt_tool_edits_files (rt_prompt_get_tool (self)))
    add_rule (rules, "Edit", "./**");
  return g_strv_builder_end (rules);
}

RtPrompt *
rt_prompt_new (JsonObject *line)
{
  RtPrompt *self = g_object_new (RT_TYPE_PROMPT, NULL);

  self->line = json_object_ref (line);
  self->request = rt_json_object (line, "request");
  self->always_rules = find_always_rules (self);
  return self;
}

JsonObject *
rt_prompt_get_line (RtPrompt *self)
{
  return self->line;
}

const char *
rt_prompt_get_id (RtPrompt *self)
{
  return rt_json_string (self->line, "request_id");
}

RtPromptKind
rt_prompt_get_kind (RtPrompt *self)
{
  if (g_str_equal (rt_prompt_get_tool (self), "AskUserQuestion"))
    return RT_PROMPT_QUESTION;
  return g_str_equal (rt_prompt_get_tool (self), "ExitPlanMode") ? RT_PROMPT_PLAN
                                                                 : RT_PROMPT_PERMISSION;
}

const char *
rt_prompt_get_tool (RtPrompt *self)
{
  const char *tool = rt_json_string (self->request, "tool_name");

  return tool != NULL ? tool : "";
}

const char *
rt_prompt_get_tool_use_id (RtPrompt *self)
{
  return rt_json_string (self->request, "tool_use_id");
}

JsonObject *
rt_prompt_get_input (RtPrompt *self)
{
  return rt_json_object (self->request, "input");
}

const char *
rt_prompt_get_reason (RtPrompt *self)
{
  return rt_json_string (self->request, "decision_reason");
}

gboolean
rt_prompt_is_from_subagent (RtPrompt *self)
{
  return rt_json_string (self->request, "agent_id") != NULL;
}

gboolean
rt_prompt_was_demanded (RtPrompt *self)
{
  return rt_json_string_is (self->request, "decision_reason_type", "rule")
         || rt_json_string_is (self->request, "decision_reason_type", "hook")
         || rt_json_member (self->request, "matched_ask_rule") != NULL;
}

const char *const *
rt_prompt_get_always_rules (RtPrompt *self)
{
  return (const char *const *) self->always_rules;
}

static JsonArray *
get_questions (RtPrompt *self)
{
  return rt_json_array (rt_prompt_get_input (self), "questions");
}

char *
rt_prompt_dup_heading (RtPrompt *self)
{
  const char *tool = rt_prompt_get_tool (self);
  g_autofree char *title = rt_tool_dup_title (tool);
  g_autofree char *shown = rt_text_reveal_line (title);

  if (rt_prompt_get_kind (self) == RT_PROMPT_PLAN)
    return g_strdup (_ ("Go Ahead With This Plan?"));
  if (rt_prompt_get_kind (self) == RT_PROMPT_QUESTION)
    return g_strdup (ngettext ("A Question for You", "Questions for You",
                               rt_json_length (get_questions (self))));
  if (g_str_equal (tool, "Bash"))
    return g_strdup (_ ("Run This Command?"));
  return rt_tool_edits_files (tool) ? g_strdup (_ ("Make This Edit?"))
                                    : g_strdup_printf (_ ("Use %s?"), shown);
}

char *
rt_prompt_summarize (RtPrompt *self)
{
  const char *tool = rt_prompt_get_tool (self);
  const char *subject = rt_tool_get_subject (tool, rt_prompt_get_input (self));
  g_autofree char *title = NULL;
  g_autofree char *shown = NULL;

  if (rt_prompt_get_kind (self) == RT_PROMPT_PLAN)
    return g_strdup (_ ("Has a plan for you to review"));
  if (rt_prompt_get_kind (self) == RT_PROMPT_QUESTION)
    {
      shown = rt_text_summarize (
          rt_json_string (rt_json_object_at (get_questions (self), 0), "question"), 120);
      return g_strdup_printf (_ ("Asks: %s"), shown);
    }
  if (subject != NULL && rt_tool_edits_files (tool))
    {
      g_autofree char *name = g_path_get_basename (subject);

      shown = rt_text_summarize (name, 120);
      return g_strdup_printf (_ ("Wants to edit %s"), shown);
    }
  if (subject != NULL && (g_str_equal (tool, "Bash") || g_str_equal (tool, "Read")))
    {
      shown = rt_text_summarize (subject, 120);
      return g_strdup_printf (
          g_str_equal (tool, "Bash") ? _ ("Wants to run %s") : _ ("Wants to read %s"), shown);
    }
  title = rt_tool_dup_title (tool);
  shown = rt_text_summarize (title, 120);
  return g_strdup_printf (_ ("Wants to use %s"), shown);
}

JsonObject *
rt_prompt_to_json (RtPrompt *self)
{
  static const char *const kinds[] = { "permission", "question", "plan" };

  return rt_json_build ("id", rt_json_of_string (rt_prompt_get_id (self)), "kind",
                        rt_json_of_string (kinds[rt_prompt_get_kind (self)]), "heading",
                        rt_json_take_string (rt_prompt_dup_heading (self)), "tool",
                        rt_json_of_string (rt_prompt_get_tool (self)), "input",
                        rt_json_of_object (rt_prompt_get_input (self)), "always",
                        rt_json_of_strv (rt_prompt_get_always_rules (self)), NULL);
}

static JsonObject *
pair_choices (RtPrompt *self, const char *const *choices, GError **error)
{
  JsonArray *questions = get_questions (self);
  guint count = rt_json_length (questions);
  g_autoptr (JsonObject) answers = json_object_new ();

  for (guint i = 0; choices != NULL && g_strv_length ((GStrv) choices) == count && i < count; i++)
    {
      const char *question = rt_json_string (rt_json_object_at (questions, i), "question");

      if (rt_text_is_blank (choices[i]))
        break;
      json_object_set_string_member (answers, question != NULL ? question : "", choices[i]);
      if (i + 1 == count)
        return g_steal_pointer (&answers);
    }
  rt_fail (error, RT_ERROR_USAGE,
           ngettext ("The agent asked %u question, which needs one answer (--choice)",
                     "The agent asked %u questions, which need one answer each (--choice)", count),
           count);
  return NULL;
}

gboolean
rt_prompt_build_answer (RtPrompt *self, const RtAnswer *answer, char **message, char **record,
                        GError **error)
{
  static const char *const verdicts[] = { "allow", "always", "deny" };
  gboolean denies = answer->verdict == RT_VERDICT_DENY;
  const char *reason = denies && !rt_text_is_blank (answer->message) ? answer->message : NULL;
  g_autoptr (JsonObject) answers = NULL;
  JsonObject *response;

  if (rt_prompt_get_kind (self) != RT_PROMPT_QUESTION && answer->choices != NULL
      && answer->choices[0] != NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("This is not a question. Allow or deny it."));
  if (rt_prompt_get_kind (self) == RT_PROMPT_QUESTION && !denies)
    {
      answers = pair_choices (self, answer->choices, error);
      if (answers == NULL)
        return FALSE;
    }
  if (answer->verdict == RT_VERDICT_ALWAYS && self->always_rules[0] == NULL)
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("There is no rule that would always allow this. Allow it once instead."));

  /* A plain allow carries no input, so what runs is what was asked for, not our reading of it. */
  response = rt_json_build ("behavior", rt_json_of_string (denies ? "deny" : "allow"), NULL);
  if (denies)
    json_object_set_string_member (response, "message",
                                   reason != NULL ? reason : "The user denied this.");
  if (answers != NULL)
    {
      JsonObject *input = rt_json_copy (rt_prompt_get_input (self));

      json_object_set_member (input, "answers", rt_json_of_object (answers));
      json_object_set_object_member (response, "updatedInput", input);
    }
  *message = rt_protocol_response (rt_prompt_get_id (self), response);
  *record = rt_protocol_record (
      "answered",
      rt_json_build ("request_id", rt_json_of_string (rt_prompt_get_id (self)), "tool_use_id",
                     rt_json_of_string (rt_prompt_get_tool_use_id (self)), "verdict",
                     rt_json_of_string (verdicts[answer->verdict]), "message",
                     rt_json_of_string (reason), "answers", rt_json_of_object (answers), "by",
                     rt_json_of_string (answer->by), NULL));
  return TRUE;
}

static void
rt_prompt_finalize (GObject *object)
{
  RtPrompt *self = RT_PROMPT (object);

  json_object_unref (self->line);
  g_strfreev (self->always_rules);
  G_OBJECT_CLASS (rt_prompt_parent_class)->finalize (object);
}

static void
rt_prompt_class_init (RtPromptClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_prompt_finalize;
}

static void
rt_prompt_init (RtPrompt *self)
{
}
