#pragma once

#include <glib.h>

/* A skill, command or agent with its front matter written anew from the keys that grant nothing.
 * The names of those left out that would have granted something are added to `refused`, which may
 * be NULL; they are static strings. */
char *rt_front_matter_filter (const char *markdown, GPtrArray *refused);

/* The value of one key, a list's items joined by commas; or NULL. */
char *rt_front_matter_dup_text (const char *markdown, const char *key);
