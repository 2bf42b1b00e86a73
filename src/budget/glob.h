/* The globs of a group. They match a whole path: two stars and a slash are any folders or none,
 * two stars are anything, one star is any run without a slash, and ? is one such character. */
#pragma once

#include <glib.h>

typedef struct _RtGlob RtGlob;

RtGlob *rt_glob_new (const char *pattern);
void rt_glob_free (RtGlob *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtGlob, rt_glob_free)

/* Takes no longer than the two lengths multiplied. */
gboolean rt_glob_matches (const RtGlob *self, const char *path);
