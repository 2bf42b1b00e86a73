/* A repo's checkouts and branches at one moment. All in this folder blocks, and belongs on a worker
 * thread. */
#pragma once

#include "base/json.h"

#define RT_LOCAL_REFS "refs/heads/"
#define RT_REMOTE_REFS "refs/remotes/"

typedef struct
{
  char *path;
  char *git_dir;
  char *head;   /* A commit; NULL if its branch has none. */
  char *branch; /* NULL on a detached HEAD. */
  char *lock;   /* Why it is locked, which may be ""; or NULL. */
  gboolean main;
  gboolean missing;
  JsonObject *record;
} RtCheckout;

typedef struct
{
  const char *ref;
  const char *name; /* "main", "origin/main" */
  const char *commit;
  const char *upstream; /* Its ref, the remote and the ref there; or all "". */
  const char *remote;
  const char *remote_ref;
  const char *target; /* For such as origin/HEAD, the ref that it stands for; else "". */
  gboolean local;
} RtBranch;

typedef struct
{
  char *project;
  char *common_dir;
  GPtrArray *checkouts; /* RtCheckout, the main one first. */
  GArray *branches;     /* RtBranch, the newest commit first. */
  char *strings;
} RtRepo;

RtRepo *rt_repo_open (const char *folder, GError **error);
void rt_repo_free (RtRepo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtRepo, rt_repo_free)

/* After a fetch. Branches that were looked up before are gone. */
gboolean rt_repo_read_branches (RtRepo *self, GError **error);

const RtBranch *rt_repo_lookup_ref (const RtRepo *self, const char *prefix, const char *name);

/* The local branch `name`, else a remote one, with or without its remote in front. */
const RtBranch *rt_repo_find_branch (const RtRepo *self, const char *name);

/* A remote branch's name without its remote. */
const char *rt_branch_get_short_name (const RtBranch *self);

RtCheckout *rt_repo_lookup_path (const RtRepo *self, const char *path);
RtCheckout *rt_repo_lookup_branch (const RtRepo *self, const char *branch);

/* The innermost checkout that holds `folder`. */
RtCheckout *rt_repo_find_holder (const RtRepo *self, const char *folder, GError **error);

/* Fails, saying so, if its folder is gone. */
gboolean rt_checkout_check_present (const RtCheckout *self, GError **error);

/* The paths that `git status` lists. */
GPtrArray *rt_checkout_list_uncommitted (const RtCheckout *self, gboolean untracked,
                                         GError **error);

/* The same, by another index file unless `index` is NULL. */
GPtrArray *rt_checkout_list_against (const RtCheckout *self, const char *index, gboolean untracked,
                                     GError **error);

/* The first few of `names`, revealed, for a message. */
char *rt_names_summarize (GPtrArray *names);
