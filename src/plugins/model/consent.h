/* What the owner agrees to. A reader lists the items, and one comparison decides whether to ask
 * again. */
#pragma once

#include <glib.h>

typedef struct
{
  char *key;   /* What is stored and compared. Several items may share one. */
  char *text;  /* ratchet's own words. */
  GStrv words; /* A command or options to show after the text, with settings filled in; or NULL. */
} RtConsent;

GPtrArray *rt_consent_list_new (void);
void rt_consent_add (GPtrArray *consent, const char *key, const char *text,
                     const char *const *words);

/* Each key once, in order. */
GStrv rt_consent_dup_keys (GPtrArray *consent);

/* The comparison: whether `consent` has a key that `allowed` lacks. */
gboolean rt_consent_asks_for_more (GPtrArray *consent, const char *const *allowed);

/* The Allow lines, revealed. `values` is as for rt_values_expand(), and holds no secret. */
GStrv rt_consent_dup_lines (GPtrArray *consent, GHashTable *values);
