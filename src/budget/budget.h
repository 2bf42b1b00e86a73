/* The size budget: a line count for each group of files that only a human can raise.
 *
 * Every function blocks, prints nothing and shares no state, so any thread may call it; writers
 * take turns through a lock on the budget's folder. Paths are bytes, and relative to the root, the
 * folder that holds the config. Nothing here asks who is calling: that is the caller's job.
 *
 * A folder without a budget gives RT_ERROR_NOT_FOUND. */
#pragma once

#include "base/json.h"

#define RT_BUDGET_CONFIG ".ratchet.json"
#define RT_BUDGET_LOG ".ratchet-grants.jsonl"

/* Holds the full id of the commit that an agent started from. */
#define RT_BUDGET_BASE_VARIABLE "RATCHET_BUDGET_BASE"
#define RT_BUDGET_BRANCHES_VARIABLE "RATCHET_BUDGET_BRANCHES" /* See RtBudgetQuery. */

/* A target names a limit: a group's name, or one of these. */
#define RT_BUDGET_TARGET_FILE "file:" /* And a path. */
#define RT_BUDGET_TARGET_FILE_LINES "max_file_lines"
#define RT_BUDGET_TARGET_SLACK "config:slack"
#define RT_BUDGET_TARGET_SCOPE "config:scope" /* Lines that edited groups may stop counting. */

#define RT_BUDGET_DEFAULT_FILE_LINES 400
#define RT_BUDGET_MAX_LINES G_GINT64_CONSTANT (1000000000000)

/* One line of the log. */
typedef struct
{
  char *line; /* As we would write it. Equal grants have equal lines. */
  char *target;
  char *by; /* These three are "" where the line lacks them. */
  char *reason;
  char *time;
  gint64 lines;
  gint64 before;
  gint64 after;
  gboolean is_complete; /* It has every field, and they add up. */
  gboolean is_new;      /* The trusted commit does not have it. */
  gboolean is_copy;     /* An earlier line is the same. */
  gboolean is_accepted; /* It is new and complete, and the filter let it raise its limit. */
} RtBudgetGrant;

void rt_budget_grant_free (RtBudgetGrant *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtBudgetGrant, rt_budget_grant_free)

typedef gboolean (*RtBudgetGrantFilter) (const RtBudgetGrant *grant);

/* What to look at. Only `folder` is required.
 *
 * The trusted commit is the merge base of HEAD and `base`; else `start`; else the commit in
 * RT_BUDGET_BASE_VARIABLE; else HEAD. A start that this repo does not have is passed over. A
 * start moves on to where HEAD last took in one of `branches`, whose commits are others' work. */
typedef struct
{
  const char *folder;   /* The root, or any folder below it. */
  const char *base;     /* Any name of a commit. Implies `uncached`. */
  const char *start;    /* The full id of a commit. */
  const char *branches; /* With `start`: full names of refs, with spaces between them. */
  gboolean staged;      /* Measure what the next commit would hold. */
  const char *index;    /* With `staged`, the absolute path of another index than the usual one. */
  gboolean uncached;    /* Leave the cache alone, which any of the user's programs could forge. */
  RtBudgetGrantFilter accept; /* Which new grants count. NULL accepts all. */
  GCancellable *cancellable;
} RtBudgetQuery;

typedef struct
{
  char *path;
  gint64 lines; /* In a list of growth, the lines gained. */
  gint64 cap;
  gboolean changed; /* Its size is not what it is at the trusted commit. */
} RtBudgetFile;

typedef struct
{
  char *name;
  gint64 lines;
  gint64 ceiling;  /* The one in force, which an unpaid raise does not move. */
  GPtrArray *grew; /* RtBudgetFile, most first. */
} RtBudgetGroup;

/* A place at which a file could be split. */
typedef struct
{
  guint line;
  char *label;
} RtBudgetSeam;

typedef enum
{
  RT_BUDGET_BAD_CONFIG,
  RT_BUDGET_BAD_LOG,
  RT_BUDGET_UNPAID_RAISE,
  RT_BUDGET_NARROWED_SCOPE,
  RT_BUDGET_GROUP_OVER,
  RT_BUDGET_FILE_OVER,
  RT_BUDGET_UNREADABLE_FILE,
  RT_BUDGET_BINARY_FILE,
  RT_BUDGET_LONG_LINE,
} RtBudgetKind;

typedef struct
{
  RtBudgetKind kind;
  char *target;
  gint64 measured;
  gint64 ceiling;
  char *message; /* These two are fit to show. */
  char *fix;
  GPtrArray *seams; /* RtBudgetSeam, or NULL. */
  gint64 ask;       /* The grant for `target` that would settle it. 0 if none would. */
  gboolean is_old;  /* A file that has its size from the trusted commit. */
} RtBudgetViolation;

/* Whether it is about the budget's own files, not about the code. */
static inline gboolean
rt_budget_violation_is_edit (const RtBudgetViolation *self)
{
  return self->kind <= RT_BUDGET_NARROWED_SCOPE;
}

typedef struct
{
  char *root;
  char *against; /* The trusted commit as it was named, or NULL. */
  char *commit;  /* Its id. */
  gint64 slack;
  GPtrArray *groups;     /* RtBudgetGroup, in the order of "groups". */
  GPtrArray *ceilings;   /* The same, in the order of "ceilings". */
  GPtrArray *violations; /* RtBudgetViolation. None is a pass. */
  GPtrArray *near_files; /* RtBudgetFile, least room first. */
  GPtrArray *new_grants; /* RtBudgetGrant. */
  GPtrArray *warnings;   /* Strings, fit to show. */

  /* Why the config, the log or a counted file could not be used. The trusted config was enforced
   * all the same, and a violation says so too. */
  char *damage;
} RtBudgetReport;

void rt_budget_report_free (RtBudgetReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtBudgetReport, rt_budget_report_free)

/* The parts of a report that cost extra. */
typedef enum
{
  RT_BUDGET_WITH_GROWTH = 1 << 0,  /* `grew`, for every group. */
  RT_BUDGET_WITH_REASONS = 1 << 1, /* Seams, ignored code, and `grew` if a group is over. */
  RT_BUDGET_WITH_NEAR_FILES = 1 << 2,
} RtBudgetDetail;

/* A quick look, with no process: the nearest folder with a config, from the resolved `folder` up
 * to the top of its repo. Or NULL. */
char *rt_budget_find_root (const char *folder);

RtBudgetReport *rt_budget_check (const RtBudgetQuery *query, RtBudgetDetail detail, GError **error);

/* Reports as `ratchet check` and `ratchet budget` word them. With `can_ask`, a refusal advises
 * `ratchet budget ask` instead of `ratchet grant`. The meter is NULL while all is well. */
char *rt_budget_report_verdict (const RtBudgetReport *self, gboolean can_ask);
char *rt_budget_report_headroom (const RtBudgetReport *self);
char *rt_budget_report_meter (const RtBudgetReport *self);
JsonNode *rt_budget_report_verdict_json (const RtBudgetReport *self);
JsonNode *rt_budget_report_headroom_json (const RtBudgetReport *self);

/* The whole log, oldest first, as RtBudgetGrant. It measures nothing. */
GPtrArray *rt_budget_list_grants (const RtBudgetQuery *query, GError **error);
JsonNode *rt_budget_grants_json (GPtrArray *grants);
char *rt_budget_grant_describe (const RtBudgetGrant *self);

/* Raises the limit in force by `lines`, and logs it: both files change, or neither. A file's path
 * may also be absolute, or relative to the query's folder. It counts as approved by the owner. */
RtBudgetGrant *rt_budget_grant (const RtBudgetQuery *query, const char *target, gint64 lines,
                                const char *reason, const char *by, GError **error);

/* The grant that would be made, with nothing written. */
RtBudgetGrant *rt_budget_preview_grant (const RtBudgetQuery *query, const char *target,
                                        gint64 lines, const char *reason, GError **error);

/* The name to grant in: git's user.name, else $USER, else "". */
char *rt_budget_dup_user_name (const char *folder);

typedef struct
{
  char *target;
  gint64 before; /* -1 for an entry that follows a renamed file. */
  gint64 after;  /* -1 for an entry that is dropped. */
} RtBudgetChange;

/* Lowers each limit to today's size. Gives the RtBudgetChange list. */
GPtrArray *rt_budget_tighten (const RtBudgetQuery *query, gboolean dry_run, GError **error);

/* A line for each change, with `arrow` between its two numbers. */
char *rt_budget_changes_describe (GPtrArray *changes, const char *arrow);

/* Records today's size at the top of the repo, and reports on it. `frozen` gets the number of
 * files that were already too long. `force` replaces a config's limits, and keeps its groups. */
RtBudgetReport *rt_budget_init (const RtBudgetQuery *query, gint64 max_file_lines, gint64 slack,
                                gboolean force, guint *frozen, GError **error);

/* The name of the merge driver in git's attributes and config. */
#define RT_BUDGET_MERGE_DRIVER "ratchet-budget"

/* Merges two branches' versions of `path`, a config or a log: every grant is kept, and raises add
 * up. `base` is "" if both added the file. Edits that clash are RT_ERROR_REFUSED. */
char *rt_budget_merge (const char *path, const char *base, const char *ours, const char *theirs,
                       GError **error);

/* Sizes by today's groups at up to `points` commits, spread over HEAD's first parents, oldest
 * first: [{commit, time, groups: {NAME: {lines, ceiling}}}]. `time` is in seconds since 1970, and
 * `ceiling` is absent where that commit had none. Links count nothing here. */
JsonNode *rt_budget_history (const RtBudgetQuery *query, guint points, GError **error);
