/* The part of a merge that writes. It happens whole or is taken back, also if ratchet is killed. */
#pragma once

#include "git/repo/scratch.h"

typedef struct
{
  const char *project;
  const char *path;      /* The checkout to merge in. */
  const char *check_out; /* A branch to put at `path` for the time of the merge, or NULL. */
  const char *before;    /* The commit that the checkout is at. */
  const char *onto;      /* The commit that it is fast-forwarded to first, or `before`. */
  const char *commit;    /* What is merged. */
  const char *message;
  gboolean squash;
} RtLanding;

/* `scratch` is where the merge was tried. */
gboolean rt_landing_run (const RtLanding *self, RtScratch *scratch, GError **error);
