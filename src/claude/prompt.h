/* Something that an agent waits on its owner for. Immutable. */
#pragma once

#include "base/json.h"

typedef enum
{
  RT_PROMPT_PERMISSION,
  RT_PROMPT_QUESTION, /* Its input has "questions": [{question, header, multiSelect, options}]. */
  RT_PROMPT_PLAN,     /* Its input has "plan", in Markdown. */
} RtPromptKind;

typedef enum
{
  RT_VERDICT_ALLOW,
  RT_VERDICT_ALWAYS,
  RT_VERDICT_DENY,
} RtVerdict;

typedef struct
{
  RtVerdict verdict;
  const char *message;        /* The reason for a denial. Optional. */
  const char *const *choices; /* To allow a question: one text for each, labels joined by ", ". */
  const char *by;             /* "away" for Away mode; NULL for the owner. */
} RtAnswer;

#define RT_TYPE_PROMPT (rt_prompt_get_type ())
G_DECLARE_FINAL_TYPE (RtPrompt, rt_prompt, RT, PROMPT, GObject)

/* `line` is a can_use_tool control request. */
RtPrompt *rt_prompt_new (JsonObject *line);

JsonObject *rt_prompt_get_line (RtPrompt *self);
const char *rt_prompt_get_id (RtPrompt *self);
RtPromptKind rt_prompt_get_kind (RtPrompt *self);
const char *rt_prompt_get_tool (RtPrompt *self);
const char *rt_prompt_get_tool_use_id (RtPrompt *self);
JsonObject *rt_prompt_get_input (RtPrompt *self);

/* Why Claude Code asks, or NULL. */
const char *rt_prompt_get_reason (RtPrompt *self);
gboolean rt_prompt_is_from_subagent (RtPrompt *self);

/* Whether an `ask` rule or a hook wants the owner asked, whatever else would allow it. */
gboolean rt_prompt_was_demanded (RtPrompt *self);

/* The rules that Always would add, such as "Bash(npm test *)". If empty, offer no Always. */
const char *const *rt_prompt_get_always_rules (RtPrompt *self);

/* Such as "Run This Command?". */
char *rt_prompt_dup_heading (RtPrompt *self);

/* One line for a card, such as "Wants to run npm test". */
char *rt_prompt_summarize (RtPrompt *self);

/* {"id", "kind", "tool", "input", "always"} */
JsonObject *rt_prompt_to_json (RtPrompt *self);

/* Checks that `answer` fits, and gives the line for Claude Code and the record for the log. */
gboolean rt_prompt_build_answer (RtPrompt *self, const RtAnswer *answer, char **message,
                                 char **record, GError **error);
