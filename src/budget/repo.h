/* The git repo around a budget, if there is one, and its trusted commit. While none of git's own
 * files has changed, a cache answers and no git runs. */
#pragma once

#include "budget/budget.h"
#include "process/git.h"

typedef struct
{
  const RtBudgetQuery *query;
  gint64 began;
  char *folder;     /* The query's, resolved. */
  char *top;        /* NULL outside git, like the next two. */
  char *git_dir;    /* This worktree's own. */
  char *common_dir; /* The one that all worktrees share. */
  char *cache_dir;  /* NULL if no cache is to be used. */
  char *commit;     /* The trusted one. NULL before the first commit. */
  char *against;
  guint64 stamp;       /* Stands for HEAD, the index, the config and the ignore rules in it. */
  GHashTable *watched; /* The paths that `stamp` was made from. */
  GHashTable *texts;   /* What rt_budget_repo_read_trusted() has given, by path. */
  gboolean is_unsaved;
} RtBudgetRepo;

RtBudgetRepo *rt_budget_repo_open (const RtBudgetQuery *query, GError **error);

/* Saves the cache too. */
void rt_budget_repo_free (RtBudgetRepo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtBudgetRepo, rt_budget_repo_free)

/* The way from the top down to `folder`: "", or a path that ends in a slash. */
char *rt_budget_repo_dup_prefix (RtBudgetRepo *self, const char *folder);

/* Runs git, on the index that the query names. Takes `command`. */
RtOutput *rt_budget_repo_run (RtBudgetRepo *self, RtCommand *command, GError **error);

/* The first word that git prints, or NULL if it fails. Takes `command`. */
char *rt_budget_repo_ask (RtBudgetRepo *self, RtCommand *command);

/* `data` is NULL for a name that is no file. */
typedef void (*RtBlobFunc) (guint number, const char *data, gsize length, gpointer user_data);

/* Reads many objects, each named `stem` and one of `names`, with few processes. A stem of
 * "COMMIT:" takes paths from the top; ":0:" is the index. Links within a commit are followed. */
gboolean rt_budget_repo_read_blobs (RtBudgetRepo *self, const char *stem, GPtrArray *names,
                                    RtBlobFunc func, gpointer user_data, GError **error);

/* One of them. `bytes` is NULL if there is no such file. Its data ends in a NUL of ours. */
gboolean rt_budget_repo_read_blob (RtBudgetRepo *self, const char *stem, const char *name,
                                   GBytes **bytes, GError **error);

/* Makes sure that `texts` knows these paths from the top. An absent file's text is NULL. */
gboolean rt_budget_repo_read_trusted (RtBudgetRepo *self, GPtrArray *paths, GError **error);
