/* Why a clone failed, and the way out. */
#pragma once

#include <glib.h>

/* Rewords `error`, which holds what git said in English. */
void rt_clone_explain_failure (const char *link, GError *error);
