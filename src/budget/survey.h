/* One look at a budget: its files, the trusted versions of them, and the code's size. */
#pragma once

#include "budget/config.h"
#include "budget/listing.h"

typedef struct
{
  RtListedFile *file;
  guint group; /* In `rules`. */
} RtCounted;

typedef struct
{
  RtBudgetRepo *repo;
  char *root;
  int lock;

  RtBudgetConfig *config; /* If it is missing or broken, a copy of the trusted one, or NULL. */
  GError *config_error;
  GPtrArray *log;
  char *log_text; /* NULL if there is no log. */
  GError *log_error;

  RtBudgetConfig *trusted; /* NULL if the trusted commit has no usable config. */
  GPtrArray *trusted_log;
  gboolean log_is_intact;
  GPtrArray *warnings;

  /* From rt_survey_measure() on. */
  RtListing *listing;
  const RtBudgetConfig *rules; /* Whose groups count: the trusted ones, after a narrowing. */
  GArray *counted;             /* RtCounted, by path. */
  GPtrArray *unreadable;       /* RtListedFile */
  gint64 *totals;
  gint64 hidden_lines; /* Counted by the trusted groups, and not so by today's. */
  GPtrArray *hidden;   /* The RtListedFile that hold them. */
  GHashTable *moves;   /* The targets of renamed files' limits: the new one, by the old. */
} RtSurvey;

typedef enum
{
  RT_SURVEY_READ,
  RT_SURVEY_WRITE,  /* Holds the lock until it is freed. */
  RT_SURVEY_CREATE, /* The same, at the top of the repo, where there need be no config yet. */
} RtSurveyMode;

/* A missing or broken config is an error only if there is no trusted one to enforce. */
RtSurvey *rt_survey_open (const RtBudgetQuery *query, RtSurveyMode mode, GError **error);
void rt_survey_free (RtSurvey *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtSurvey, rt_survey_free)

/* Fails with the config's or the log's error, if there is one. */
gboolean rt_survey_check_intact (RtSurvey *self, GError **error);

/* Adds the new grants to the trusted limits, which then say what is allowed. Call it once. */
void rt_survey_replay_grants (RtSurvey *self);

/* Counts the files, follows renames and replays the grants. */
gboolean rt_survey_measure (RtSurvey *self, GError **error);

/* The same, where a file that cannot be read is an error. */
gboolean rt_survey_measure_all (RtSurvey *self, GError **error);

/* The limit in force. Only a file's can be RT_NO_LIMIT. */
gint64 rt_survey_get_limit (RtSurvey *self, const char *target);
gint64 rt_survey_get_cap (RtSurvey *self, const char *path);

const RtCounted *rt_survey_find (RtSurvey *self, const char *path);

/* Moves the limits of files that were renamed, in both configs. */
gboolean rt_survey_follow_renames (RtSurvey *self, GError **error);

typedef gboolean (*RtOriginFunc) (RtSurvey *self, const char *path, const RtLineCount *count);

/* Takes those out of `files` (RtListedFile) that are a gone file under a new name. */
gboolean rt_survey_drop_renamed (RtSurvey *self, GPtrArray *files, RtOriginFunc may_be_origin,
                                 GError **error);

RtBudgetReport *rt_survey_report (RtSurvey *self, RtBudgetDetail detail, GError **error);
gboolean rt_survey_find_violations (RtSurvey *self, RtBudgetReport *report, gboolean with_seams,
                                    GError **error);
void rt_budget_violation_free (RtBudgetViolation *self);

/* Replaces the config, and the log unless `log_text` is NULL: both, or neither. */
gboolean rt_survey_save (RtSurvey *self, const char *log_text, GError **error);
