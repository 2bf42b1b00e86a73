/* Away mode: keeps agents moving while the owner is gone, by rules that the owner can read. It only
 * ever answers agents' prompts; plugins, trust and the size budget are out of its reach. */
#pragma once

#include "agents/agents.h"

#define RT_TYPE_AWAY (rt_away_get_type ())
G_DECLARE_FINAL_TYPE (RtAway, rt_away, RT, AWAY, GObject)

/* Signal: changed (), after which any getter may give something new. */
RtAway *rt_away_new (RtSettings *settings, RtAgents *agents);
void rt_away_shutdown (RtAway *self);

gboolean rt_away_is_on (RtAway *self);

/* `until` is in milliseconds since 1970; 0 is until it is switched off. */
gboolean rt_away_turn_on (RtAway *self, gint64 until, GError **error);
gboolean rt_away_turn_off (RtAway *self, GError **error);

/* "2h", "90m" or "1h30m" from now, or the next "18:30", as such a time. 0 is an error. */
gint64 rt_away_parse_duration (const char *text, GError **error);
gint64 rt_away_parse_clock_time (const char *text, GError **error);

/* Such as "Away until 18:30". */
char *rt_away_dup_status_line (RtAway *self);

/* What it does and never does, a sentence each. */
GStrv rt_away_dup_rules (void);

/* The owner's list of commands: see commands.h. */
GStrv rt_away_dup_commands (RtAway *self);
gboolean rt_away_add_command (RtAway *self, const char *entry, GError **error);
gboolean rt_away_drop_command (RtAway *self, const char *entry, GError **error);

/* To show with each entry that is added. */
char *rt_away_dup_warning (const char *entry);

/* Entries to offer, from what the owner has allowed before. */
GStrv rt_away_dup_suggestions (RtAway *self);

/* The last 1,000 decisions, oldest first:
 * [{"time", "agentId", "agent", "request", "kind", "subject", "decision", "rule"}], where "kind" is
 * "edit", "command", "question" or "other", and "decision" is "allowed", "answered" or "left". */
JsonArray *rt_away_get_log (RtAway *self);

/* "While you were away": what it did since it was last turned on. NULL if that is nothing, or the
 * owner has dismissed it. */
char *rt_away_dup_summary (RtAway *self);
void rt_away_dismiss_summary (RtAway *self);

/* {"on", "since", "until", "status", "summary", "rules", "commands", "suggestions"} */
JsonObject *rt_away_to_json (RtAway *self);
