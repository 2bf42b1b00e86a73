#include "alerts/notice.h"

#include "base/text.h"
#include "claude/tools.h"

#include <glib/gi18n.h>

#define TITLE_CHARS 48
#define DETAIL_CHARS 200
#define BURST_NAMES 4

static RtNotice *
notice_new (RtNoticeKind kind, RtAgent *agent, const char *key, const char *reason)
{
  RtNotice *self = g_rc_box_new0 (RtNotice);

  self->kind = kind;
  self->waits = kind <= RT_NOTICE_PLUGIN_ASK;
  self->id = g_strjoin ("-", agent != NULL ? rt_agent_get_id (agent) : "ratchet", key, NULL);
  self->reason = g_strdup (reason);
  if (agent != NULL)
    {
      g_autofree char *title = rt_text_summarize (rt_agent_get_title (agent), TITLE_CHARS);
      g_autofree char *project = rt_text_summarize (rt_agent_get_project_name (agent), TITLE_CHARS);

      self->title = g_strdup_printf ("%s · %s", title, project);
      self->agent_id = g_strdup (rt_agent_get_id (agent));
      self->project_id = g_strdup (rt_agent_get_project_id (agent));
    }
  return self;
}

/* Notification servers cut long text, join lines and collapse spaces, each in its own way. */
static gboolean
reads_whole (const char *text)
{
  g_autofree char *shown = rt_text_summarize (text, RT_NOTICE_MAX_CHARS);

  for (const char *c = shown; *c != '\0'; c = g_utf8_next_char (c))
    if (*c != ' ' && g_unichar_isspace (g_utf8_get_char (c)))
      return FALSE;
  return !rt_text_is_blank (text) && g_str_equal (shown, text);
}

const char *
rt_notice_find_whole_subject (RtPrompt *prompt)
{
  static const struct
  {
    const char *tool;
    const char *harmless[3]; /* Members of its input that do not widen what is allowed. */
  } tools[] = {
    { "Bash", { "description", "timeout" } },
    { "Read", { "offset", "limit" } },
    { "WebFetch", { "prompt" } },
    { "WebSearch" },
  };
  JsonObject *input = rt_prompt_get_input (prompt);
  const char *subject = rt_tool_get_subject (rt_prompt_get_tool (prompt), input);

  for (guint i = 0; reads_whole (subject) && i < G_N_ELEMENTS (tools); i++)
    if (g_str_equal (tools[i].tool, rt_prompt_get_tool (prompt)))
      {
        guint known = 1;

        for (const char *const *key = tools[i].harmless; *key != NULL; key++)
          known += json_object_has_member (input, *key);
        return json_object_get_size (input) == known ? subject : NULL;
      }
  return NULL;
}

static const char *
name_request (RtPrompt *prompt)
{
  const char *tool = rt_prompt_get_tool (prompt);

  if (rt_prompt_get_kind (prompt) == RT_PROMPT_QUESTION)
    return _ ("Has a question");
  if (rt_prompt_get_kind (prompt) == RT_PROMPT_PLAN)
    return _ ("Has a plan for you to review");
  if (g_str_equal (tool, "Bash"))
    return _ ("Wants to run a command");
  if (g_str_equal (tool, "Read"))
    return _ ("Wants to read a file");
  if (g_str_equal (tool, "WebFetch"))
    return _ ("Wants to fetch a page");
  if (g_str_equal (tool, "WebSearch"))
    return _ ("Wants to search the web");
  return rt_tool_edits_files (tool) ? _ ("Wants to edit a file") : _ ("Wants permission");
}

static RtNoticeAnswer
answer_prompt (RtNotice *self, RtPrompt *prompt, const char *label, const char *verdict)
{
  return (RtNoticeAnswer){ label, "agents.answer",
                           rt_json_build ("id", rt_json_of_string (self->agent_id), "request",
                                          rt_json_of_string (rt_prompt_get_id (prompt)), "verdict",
                                          rt_json_of_string (verdict), NULL) };
}

RtNotice *
rt_notice_new_for_prompt (RtAgent *agent, RtPrompt *prompt)
{
  RtPromptKind kind = rt_prompt_get_kind (prompt);
  const char *subject = rt_notice_find_whole_subject (prompt);
  RtNotice *self =
      notice_new (kind == RT_PROMPT_QUESTION ? RT_NOTICE_QUESTION : RT_NOTICE_PERMISSION, agent,
                  rt_prompt_get_id (prompt), name_request (prompt));

  self->detail = subject != NULL ? g_strdup_printf ("%s:\n%s", self->reason, subject)
                                 : rt_prompt_summarize (prompt);
  if (subject != NULL)
    self->yes = answer_prompt (self, prompt, _ ("Allow"), "allow");
  if (kind == RT_PROMPT_PERMISSION)
    self->no = answer_prompt (self, prompt, _ ("Deny"), "deny");
  return self;
}

static RtNoticeAnswer
answer_ask (JsonObject *ask, const char *label, const char *answer)
{
  return (RtNoticeAnswer){ label, "asks.answer",
                           rt_json_build ("id", rt_json_of_string (rt_json_string (ask, "id")),
                                          "answer", rt_json_of_string (answer), NULL) };
}

RtNotice *
rt_notice_new_for_ask (RtAgent *agent, JsonObject *ask)
{
  const char *question = rt_json_string (ask, "question");
  g_autofree char *plugin = rt_text_summarize (rt_json_string (ask, "plugin"), TITLE_CHARS);
  g_autofree char *shown = rt_text_summarize (question, RT_NOTICE_MAX_CHARS);
  g_autofree char *reason = g_strdup_printf (_ ("%s asks you to approve a step"), plugin);
  RtNotice *self = notice_new (RT_NOTICE_PLUGIN_ASK, agent, rt_json_string (ask, "id"), reason);

  self->plugin = g_strdup (rt_json_string (ask, "plugin"));
  self->detail = g_strdup_printf (_ ("%s asks:\n%s"), plugin, shown);
  if (reads_whole (question))
    self->yes = answer_ask (ask, _ ("Approve"), "approve");
  self->no = answer_ask (ask, _ ("Reject"), "reject");
  return self;
}

RtNotice *
rt_notice_new_for_end (RtAgent *agent)
{
  const RtSession *session = rt_agent_get_session (agent);
  gboolean ok = rt_agent_get_outcome (agent) == RT_OUTCOME_OK;
  g_autofree char *key = g_strdup_printf ("%" G_GINT64_FORMAT, session->event_count);
  g_autofree char *shown =
      rt_text_summarize (ok ? session->activity : session->error, DETAIL_CHARS);
  RtNotice *self = notice_new (ok ? RT_NOTICE_FINISHED : RT_NOTICE_FAILED, agent, key,
                               ok ? _ ("Finished") : _ ("Failed"));

  self->detail = g_strjoin (C_ ("between a label and its text", ": "), self->reason,
                            *shown != '\0' ? shown : NULL, NULL);
  return self;
}

RtNotice *
rt_notice_new_for_alert (JsonObject *event, RtAgent *agent)
{
  g_autofree char *text = rt_text_summarize (rt_json_string (event, "text"), DETAIL_CHARS);
  RtNotice *self = notice_new (RT_NOTICE_PLUGIN_ALERT, agent, rt_json_string (event, "id"), text);
  g_autofree char *about = g_steal_pointer (&self->title);
  g_autofree char *plugin = rt_text_summarize (rt_json_string (event, "plugin"), TITLE_CHARS);

  /* Its plugin comes first, so that its text cannot pass for an agent's request. */
  self->title = g_strjoin (" · ", *plugin != '\0' ? plugin : "ratchet", about, NULL);
  self->plugin = g_strdup (rt_json_string (event, "plugin"));
  self->detail = g_strdup (text);
  if (agent == NULL)
    self->project_id = g_strdup (rt_json_string (event, "repoId"));
  return self;
}

static void
add_count (GString *text, const char *format, guint count)
{
  if (count > 0 && text->len > 0)
    g_string_append (text, ", ");
  if (count > 0)
    g_string_append_printf (text, format, count);
}

static char *
count_kinds (GPtrArray *members)
{
  GString *text = g_string_new (NULL);
  guint counts[RT_NOTICE_BURST] = { 0 };
  guint waiting;
  guint count;

  for (guint i = 0; i < members->len; i++)
    counts[((RtNotice *) members->pdata[i])->kind]++;
  waiting =
      counts[RT_NOTICE_QUESTION] + counts[RT_NOTICE_PERMISSION] + counts[RT_NOTICE_PLUGIN_ASK];
  add_count (text, ngettext ("%u request needs you", "%u requests need you", waiting), waiting);
  count = counts[RT_NOTICE_FAILED];
  add_count (text, ngettext ("%u agent failed", "%u agents failed", count), count);
  count = counts[RT_NOTICE_FINISHED];
  add_count (text, ngettext ("%u agent finished", "%u agents finished", count), count);
  count = counts[RT_NOTICE_PLUGIN_ALERT];
  add_count (text, ngettext ("%u plugin alert", "%u plugin alerts", count), count);
  return g_string_free (text, FALSE);
}

RtNotice *
rt_notice_new_for_burst (GPtrArray *members)
{
  const RtNotice *first = members->pdata[0];
  RtNotice *self = notice_new (RT_NOTICE_BURST, NULL, "burst", NULL);
  GString *names = g_string_new (NULL);
  gboolean same_agent = TRUE;
  gboolean only_alerts = TRUE;

  for (guint i = 0; i < members->len; i++)
    {
      const RtNotice *member = members->pdata[i];

      self->waits |= member->waits;
      same_agent &= g_strcmp0 (member->agent_id, first->agent_id) == 0;
      only_alerts &= member->agent_id == NULL;
      if (i < BURST_NAMES)
        g_string_append_printf (names, "%s%s: %s", i > 0 ? "\n" : "", member->title,
                                member->reason);
    }
  if (members->len > BURST_NAMES)
    g_string_append (names, "\n…");
  self->members = g_ptr_array_ref (members);
  self->title = count_kinds (members);
  self->reason = g_string_free (names, FALSE);
  self->detail = g_strdup (self->reason);
  self->agent_id = g_strdup (same_agent ? first->agent_id : NULL);
  self->plugin = g_strdup (only_alerts ? first->plugin : NULL);
  return self;
}

RtNotice *
rt_notice_ref (RtNotice *self)
{
  return g_rc_box_acquire (self);
}

static void
notice_clear (gpointer data)
{
  RtNotice *self = data;

  g_free (self->id);
  g_free (self->title);
  g_free (self->reason);
  g_free (self->detail);
  g_free (self->agent_id);
  g_free (self->plugin);
  g_free (self->project_id);
  g_clear_pointer (&self->members, g_ptr_array_unref);
  g_clear_pointer (&self->yes.args, json_object_unref);
  g_clear_pointer (&self->no.args, json_object_unref);
}

void
rt_notice_unref (RtNotice *self)
{
  g_rc_box_release_full (self, notice_clear);
}
