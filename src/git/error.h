/* The refusals that an interface can offer a way out of. */
#pragma once

#include <glib.h>

#define RT_GIT_ERROR (rt_git_error_quark ())

typedef enum
{
  RT_GIT_ERROR_CONFLICT,    /* Nothing was changed. Offer RT_WORKTREE_HAND_OVER. */
  RT_GIT_ERROR_UNCOMMITTED, /* Offer to commit first. */
  RT_GIT_ERROR_UNSAVED,     /* A heading, then each reason on a line. Offer to force. */
} RtGitError;

GQuark rt_git_error_quark (void);
