/* Shortens a line of JSON of any size as it streams by, so that what is left is cheap to parse.
 * Long strings end in an ellipsis, and long arrays and objects lose their last items. */
#pragma once

#include <glib.h>

/* How much of a string is kept, and how many items of an array or object. */
#define RT_SKIM_STRING_BYTES (16 << 10)
#define RT_SKIM_ITEMS 256

typedef struct _RtSkim RtSkim;

RtSkim *rt_skim_new (void);
void rt_skim_feed (RtSkim *self, const char *data, gsize length);

/* Frees it, and gives what is left. `cut` tells whether anything was left out. */
GString *rt_skim_finish (RtSkim *self, gboolean *cut);
