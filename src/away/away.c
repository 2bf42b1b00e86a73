#include "away/away-private.h"

#include "base/alarm.h"
#include "base/clock.h"
#include "base/object.h"

#include <glib/gi18n.h>

#define SECTION "away"

G_DEFINE_FINAL_TYPE (RtAway, rt_away, G_TYPE_OBJECT)

static guint changed_signal;

JsonObject *
rt_away_get_state (RtAway *self)
{
  return rt_settings_get_section (self->settings, SECTION);
}

static JsonObject *
get_period (RtAway *self)
{
  return rt_json_object (rt_away_get_state (self), "period");
}

gboolean
rt_away_is_on (RtAway *self)
{
  JsonObject *period = get_period (self);
  gint64 until = rt_json_int (period, "until");

  return rt_json_bool (period, "on") && (until == 0 || rt_clock_now () < until);
}

void
rt_away_emit_changed (RtAway *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static JsonNode *
build_period (gboolean on, gint64 since, gint64 until)
{
  return rt_json_take_object (rt_json_build ("on", rt_json_of_bool (on), "since",
                                             rt_json_of_int (since), "until",
                                             rt_json_of_int (until), NULL));
}

/* Or a clock that is set back would switch it on again. */
static void
record_end (RtAway *self)
{
  g_autoptr (JsonObject) state = rt_json_copy (rt_away_get_state (self));

  json_object_set_member (state, "period",
                          build_period (FALSE, rt_json_int (get_period (self), "since"), 0));
  rt_settings_set_section_later (self->settings, SECTION, state);
}

static void plan_end (RtAway *self);

static void
end_cb (gpointer user_data)
{
  RtAway *self = user_data;

  self->end_source = 0;
  plan_end (self);
  rt_away_emit_changed (self);
}

static void
plan_end (RtAway *self)
{
  gint64 until = rt_json_int (get_period (self), "until");

  g_clear_handle_id (&self->end_source, g_source_remove);
  if (until != 0 && rt_away_is_on (self))
    self->end_source = rt_alarm_add (until, end_cb, self);
  else if (until != 0)
    record_end (self);
}

gboolean
rt_away_set_state (RtAway *self, const char *key, JsonNode *value, GError **error)
{
  g_autoptr (JsonObject) state = rt_json_copy (rt_away_get_state (self));

  json_object_set_member (state, key, value);
  if (!rt_settings_set_section (self->settings, SECTION, state, error))
    return FALSE;
  plan_end (self);
  rt_away_judge_all (self);
  rt_away_emit_changed (self);
  return TRUE;
}

gboolean
rt_away_turn_on (RtAway *self, gint64 until, GError **error)
{
  gboolean was_on = rt_away_is_on (self);
  gint64 since = was_on ? rt_json_int (get_period (self), "since") : rt_clock_now ();

  return (was_on || rt_away_restart_summary (self, error))
         && rt_away_set_state (self, "period", build_period (TRUE, since, until), error);
}

gboolean
rt_away_turn_off (RtAway *self, GError **error)
{
  return rt_away_set_state (
      self, "period", build_period (FALSE, rt_json_int (get_period (self), "since"), 0), error);
}

char *
rt_away_dup_status_line (RtAway *self)
{
  gint64 until = rt_json_int (get_period (self), "until");
  g_autoptr (GDateTime) end = until != 0 ? g_date_time_new_from_unix_local (until / 1000) : NULL;

  if (!rt_away_is_on (self))
    return g_strdup (_ ("Away mode is off"));
  if (end == NULL)
    return g_strdup (_ ("Away until you switch it off"));

  /* Translators: formats for g_date_time_format(). */
  return g_date_time_format (end, until - rt_clock_now () < G_TIME_SPAN_DAY / 1000
                                      ? _ ("Away until %H:%M")
                                      : _ ("Away until %-d %B, %H:%M"));
}

GStrv
rt_away_dup_rules (void)
{
  const char *rules[] = {
    _ ("Allows edits inside the agent’s own folder, but never in .git, git’s hook folders, .claude, .mcp.json, .codework or .ratchet*."),
    _ ("Allows the commands on your list, with nothing else chained, substituted or redirected."),
    _ ("Answers an agent’s question by saying that you are away, and to take the safest reasonable choice and say which."),
    _ ("Leaves all else for you, and alerts you. It never answers a plugin’s question, allows a plugin, trusts a repo or grants budget."),
    NULL,
  };

  return g_strdupv ((GStrv) rules);
}

JsonObject *
rt_away_to_json (RtAway *self)
{
  g_autofree char *status = rt_away_dup_status_line (self);
  g_autofree char *summary = rt_away_dup_summary (self);
  gint64 until = rt_away_is_on (self) ? rt_json_int (get_period (self), "until") : 0;

  return rt_json_build ("on", rt_json_of_bool (rt_away_is_on (self)), "since",
                        rt_json_of_int (rt_json_int (get_period (self), "since")), "until",
                        until != 0 ? rt_json_of_int (until) : rt_json_of_string (NULL), "status",
                        rt_json_of_string (status), "summary", rt_json_of_string (summary), "rules",
                        rt_json_take_strv (rt_away_dup_rules ()), "commands",
                        rt_json_take_strv (rt_away_dup_commands (self)), "suggestions",
                        rt_json_take_strv (rt_away_dup_suggestions (self)), NULL);
}

RtAway *
rt_away_new (RtSettings *settings, RtAgents *agents)
{
  RtAway *self = g_object_new (RT_TYPE_AWAY, NULL);

  self->settings = g_object_ref (settings);
  self->agents = g_object_ref (agents);
  g_signal_connect_object (agents, "owner-allowed", G_CALLBACK (rt_away_note_allowed), self,
                           G_CONNECT_SWAPPED);
  rt_away_start_judging (self);
  plan_end (self);
  return self;
}

void
rt_away_shutdown (RtAway *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->end_source, g_source_remove);
}

static void
rt_away_finalize (GObject *object)
{
  RtAway *self = RT_AWAY (object);

  rt_away_shutdown (self);
  g_object_unref (self->settings);
  g_object_unref (self->agents);
  g_object_unref (self->cancellable);
  g_hash_table_unref (self->judging);
  g_hash_table_unref (self->judged);
  g_clear_pointer (&self->log, json_array_unref);
  g_clear_pointer (&self->allowed_before, json_array_unref);
  G_OBJECT_CLASS (rt_away_parent_class)->finalize (object);
}

static void
rt_away_class_init (RtAwayClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_away_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_AWAY, G_TYPE_NONE);
}

static void
rt_away_init (RtAway *self)
{
  self->cancellable = g_cancellable_new ();
  self->judging = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->judged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
