/* The steps from a plan to a checkout. Each can run again after a crash. */
#pragma once

#include "base/files.h"
#include "base/json.h"

#include <gio/gio.h>

typedef struct
{
  char *path;
  JsonObject *record;
  GString *log;
  char *warning; /* For the agent's card. */
  RtFd lock; /* -1 until a step takes it. What works in the worktree gets it as standard input. */
} RtMaking;

/* A fetch that fails is a warning: work can start from what was fetched before. */
gboolean rt_make_fetch (RtMaking *self, GCancellable *cancellable, GError **error);
gboolean rt_make_has_same_source (const RtMaking *self, const RtMaking *other);

gboolean rt_make_checkout (RtMaking *self, GCancellable *cancellable, GError **error);

/* The files of .worktreeinclude, and submodules. */
gboolean rt_make_fill (RtMaking *self, GCancellable *cancellable, GError **error);
