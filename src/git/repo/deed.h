/* The blocking side of actions.h. Each gives that header's result, and needs the repo's turn. */
#pragma once

#include "git/actions.h"
#include "git/repo/base.h"

typedef struct
{
  RtRepo *repo;
  RtCheckout *checkout;
  const RtWorktreeRequest *request;
  const char *title; /* Of its first agent, or NULL. */
} RtDeed;

JsonObject *rt_deed_commit (RtDeed *self, GError **error);
JsonObject *rt_deed_merge (RtDeed *self, GError **error);
JsonObject *rt_deed_update (RtDeed *self, GError **error);
JsonObject *rt_deed_push (RtDeed *self, GError **error);
JsonObject *rt_deed_remove (RtDeed *self, GError **error);

/* Its result has "tell", the message for the agent. */
JsonObject *rt_deed_describe_conflict (RtDeed *self, GError **error);

/* Makes sure that the worktree is on a branch with its work committed, as the request allows. */
gboolean rt_deed_settle (RtDeed *self, GError **error);

/* The message for a commit. */
const char *rt_deed_get_message (RtDeed *self);

/* Fails if a merge, a rebase or another git command is under way there. */
gboolean rt_checkout_check_at_rest (const RtCheckout *checkout, GError **error);

JsonObject *rt_deed_report (const char *format, ...) G_GNUC_PRINTF (1, 2);
