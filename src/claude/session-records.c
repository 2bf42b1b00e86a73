/* What our own records in the log do to a session. */
#include "claude/session-private.h"

#include "base/text.h"
#include "claude/install.h"

#include <glib/gi18n.h>
#include <signal.h>

static void
apply_created (RtSession *self, JsonObject *record)
{
  rt_text_set (&self->conversation_id, rt_json_string (record, "conversation"));
}

static void
apply_said (RtSession *self, JsonObject *record)
{
  const char *uuid = rt_json_string (record, "uuid");

  if (uuid == NULL)
    return;
  rt_session_begin (self);
  self->halted = FALSE;
  rt_session_put (&self->unheard, uuid, rt_json_take_object (rt_json_copy (record)));
}

static void
apply_fed (RtSession *self, JsonObject *record)
{
  JsonObject *said = rt_json_object (self->unheard, rt_json_string (record, "uuid"));

  if (said != NULL)
    json_object_set_boolean_member (said, "fed", TRUE);
}

static void
apply_answered (RtSession *self, JsonObject *record)
{
  rt_session_close_request (self, rt_json_string (record, "request_id"));
}

static void
apply_resume (RtSession *self, JsonObject *record)
{
  if (rt_json_bool (record, "fresh"))
    rt_session_forget_conversation (self);
  if (self->unheard != NULL)
    rt_session_begin (self);
  self->halted = FALSE;
}

static void
apply_launched (RtSession *self, JsonObject *record)
{
  self->launched = TRUE;
  rt_session_set_map (&self->launch_notes, rt_json_object (record, "notes"));
  rt_session_set_map (&self->changes, rt_json_object (record, "changes"));
}

static void
apply_end (RtSession *self, JsonObject *record)
{
  gboolean busy = rt_session_get_status (self) != RT_STATUS_DONE;

  self->ending = self->launched;
  if (!rt_json_bool (record, "stop"))
    return;
  self->stopping = self->launched;
  g_ptr_array_set_size (self->prompts, 0);
  rt_session_set_map (&self->unheard, NULL);
  if (busy)
    {
      /* It counts as working until its processes are really gone. */
      rt_session_begin (self);
      self->running = self->launched;
      self->outcome = RT_OUTCOME_STOPPED;
      rt_text_set (&self->activity, NULL);
    }
}

static const char *
find_named_option (JsonArray *options, const char *complaint)
{
  for (guint i = 0; i < rt_json_length (options); i++)
    {
      const char *option = rt_json_string_at (options, i);
      g_autofree char *name = option != NULL ? g_strndup (option, strcspn (option, "=")) : NULL;

      if (name != NULL && *name == '-' && strstr (complaint, name) != NULL)
        return option;
    }
  return NULL;
}

/* Claude Code quit before it got going. Blames the plugins whose options it names, or else all
 * that changed the launch. */
static void
reject_changes (RtSession *self, const char *complaint)
{
  g_autoptr (GList) plugins = json_object_get_members (self->changes);
  gboolean named = FALSE;

  for (GList *plugin = plugins; plugin != NULL; plugin = plugin->next)
    {
      const char *option =
          find_named_option (rt_json_array (self->changes, plugin->data), complaint);
      g_autofree char *why =
          option != NULL ? g_strdup_printf (_ ("Claude Code rejected its option %s"), option)
                         : NULL;

      if (why != NULL)
        rt_session_put (&self->rejected, plugin->data, rt_json_of_string (why));
      named |= why != NULL;
    }
  for (GList *plugin = plugins; plugin != NULL && !named; plugin = plugin->next)
    rt_session_put (&self->rejected, plugin->data,
                    rt_json_of_string (_ ("Claude Code would not start with it")));
}

static void
drop_note_cb (JsonObject *rejected, const char *plugin, JsonNode *why, gpointer data)
{
  rt_session_drop (&((RtSession *) data)->launch_notes, plugin);
}

static void
explain_exit (RtSession *self, JsonObject *record, int signal_number)
{
  g_autofree char *complaint = rt_text_summarize (rt_json_string (record, "stderr"), 400);
  g_autoptr (GError) too_old = NULL;
  int code = (int) rt_json_int (record, "code");

  if (rt_json_string (record, "error") != NULL)
    rt_session_fail (self,
                     rt_json_string_is (record, "trouble", "untrusted") ? RT_TROUBLE_UNTRUSTED
                                                                        : RT_TROUBLE_NONE,
                     "%s", rt_json_string (record, "error"));
  else if (rt_json_bool (record, "lost") || signal_number != 0)
    {
      if (signal_number == 0 || signal_number == SIGTERM || signal_number == SIGHUP)
        rt_session_fail (self, RT_TROUBLE_NONE, _ ("Claude Code was ended before it finished."));
      else
        rt_session_fail (self, RT_TROUBLE_NONE, _ ("Claude Code crashed or was killed (%s)."),
                         g_strsignal (signal_number));
      self->outcome = RT_OUTCOME_INTERRUPTED;
    }
  else if (!self->initialized && !rt_claude_check_complaint (complaint, &too_old))
    rt_session_fail (self, RT_TROUBLE_NONE, "%s (%s)", too_old->message, complaint);
  else if (self->error == NULL && *complaint != '\0')
    rt_session_fail (self, RT_TROUBLE_NONE, _ ("Claude Code quit with code %d: %s"), code,
                     complaint);
  else if (self->error == NULL)
    rt_session_fail (self, RT_TROUBLE_NONE, _ ("Claude Code quit unexpectedly, with code %d."),
                     code);
}

static void
halt (RtSession *self, JsonObject *record)
{
  gint64 code = rt_json_int (record, "code");

  /* Claude Code catches SIGTERM and its like, and exits as a shell would report them. */
  int signal_number =
      (int) (code > 128 && code < 128 + NSIG ? code - 128
                                             : CLAMP (rt_json_int (record, "signal"), 0, NSIG));
  const char *complaint = rt_json_string (record, "stderr");

  if (self->launched && !self->initialized && self->changes != NULL && code > 0
      && signal_number == 0 && self->trouble == RT_TROUBLE_NONE)
    {
      reject_changes (self, complaint != NULL ? complaint : "");
      rt_session_begin (self);
      return;
    }

  /* It fails without those plugins too, so they were not the cause. */
  if (self->rejected != NULL)
    json_object_foreach_member (self->rejected, drop_note_cb, self);
  rt_session_set_map (&self->rejected, NULL);
  explain_exit (self, record, signal_number);
  self->halted = TRUE;
}

static void
unfeed_cb (JsonObject *unheard, const char *uuid, JsonNode *node, gpointer any_fed)
{
  JsonObject *said = rt_json_object (unheard, uuid);

  if (!rt_json_bool (said, "fed"))
    return;
  *(gboolean *) any_fed = TRUE;
  json_object_remove_member (said, "fed");
}

static void
apply_exit (RtSession *self, JsonObject *record)
{
  gboolean was_idle = self->initialized && !self->running && self->prompts->len == 0;
  gboolean busy = rt_session_get_status (self) != RT_STATUS_DONE;
  gboolean any_fed = FALSE;
  gboolean never_began;

  if (self->unheard != NULL)
    json_object_foreach_member (self->unheard, unfeed_cb, &any_fed);
  never_began = rt_json_bool (record, "unwatched") && !self->initialized && !any_fed;

  /* A message that met an idle process on its way out simply gets the next one. So does one whose
   * engine died in mid-launch. */
  if (busy && !was_idle && !never_began && !self->stopping
      && !(self->ending && self->unheard != NULL))
    halt (self, record);
  self->launched = self->initialized = self->running = self->ending = self->stopping =
      self->idle_checked = FALSE;
  g_ptr_array_set_size (self->prompts, 0);
  rt_session_set_map (&self->changes, NULL);
  rt_session_set_map (&self->unsupported, NULL);
  rt_session_set_list (&self->tasks, NULL);
  rt_session_set_list (&self->wakeups, NULL);
  rt_session_set_list (&self->servers, NULL);
}

void
rt_session_apply_record (RtSession *self, JsonObject *record)
{
  static const struct
  {
    const char *subtype;
    void (*apply) (RtSession *self, JsonObject *record);
  } kinds[] = {
    { "created", apply_created },   { "said", apply_said },     { "fed", apply_fed },
    { "answered", apply_answered }, { "resume", apply_resume }, { "launched", apply_launched },
    { "end", apply_end },           { "exit", apply_exit },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (rt_json_string_is (record, "subtype", kinds[i].subtype))
      kinds[i].apply (self, record);
}
