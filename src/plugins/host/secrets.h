/* Plugins' secrets: in the keyring, or with no keyring service in a file that only the owner can
 * read. All of this blocks, the keyring for as long as it asks for its password. */
#pragma once

#include <glib.h>

#define RT_SECRET_IN_KEYRING "keyring"
#define RT_SECRET_IN_FILE "file"

/* Gives the place where it went, or NULL. */
const char *rt_secret_store (const char *plugin, const char *key, const char *value,
                             GError **error);

/* NULL if it is gone, or the keyring stays locked. */
char *rt_secret_lookup (const char *place, const char *plugin, const char *key);

gboolean rt_secret_clear (const char *place, const char *plugin, const char *key, GError **error);

/* Replaces `secret` in `text` with dots. This one does not block. */
void rt_secret_blank_out (GString *text, const char *secret);
