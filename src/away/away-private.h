#pragma once

#include "away/away.h"

struct _RtAway
{
  GObject parent_instance;
  RtSettings *settings;
  RtAgents *agents;
  GCancellable *cancellable;
  guint end_source;
  GHashTable *judging; /* Ids of the prompts that it has yet to decide on. */
  GHashTable *judged;  /* And of those that it has, since its rules last changed. */
  JsonArray *log;      /* These two are read on first use. */
  JsonArray *allowed_before;
};

JsonObject *rt_away_get_state (RtAway *self);

/* Takes `value`. */
gboolean rt_away_set_state (RtAway *self, const char *key, JsonNode *value, GError **error);
void rt_away_emit_changed (RtAway *self);

/* judge.c */
void rt_away_start_judging (RtAway *self);
void rt_away_judge_all (RtAway *self);

/* log.c. It takes `decision`. */
gboolean rt_away_log (RtAway *self, JsonObject *decision, GError **error);

/* Leaves the decisions so far out of the summary. */
gboolean rt_away_restart_summary (RtAway *self, GError **error);

/* list.c */
void rt_away_note_allowed (RtAway *self, RtPrompt *prompt);
