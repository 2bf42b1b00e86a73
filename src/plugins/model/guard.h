/* The launch changes that no plugin may make: those that would switch prompts off, load extras
 * past the filter, or take over the channel between ratchet and Claude Code. */
#pragma once

#include <glib.h>

/* Each fails with the refused name. Check options again once settings are filled in. */
gboolean rt_guard_check_options (const char *const *words, GError **error);
gboolean rt_guard_check_variable (const char *name, GError **error);

/* Accepts only a plain http:// address on this PC. */
GUri *rt_guard_parse_local_url (const char *url, GError **error);
