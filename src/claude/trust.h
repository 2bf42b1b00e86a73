/* What a folder's own Claude settings would do unasked. Claude Code asks no trust question when
 * it is driven as ratchet drives it. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *key;  /* A digest of exactly what it does; the same in each worktree. */
  char *file; /* Where it stands, relative to the folder if it is inside. */
  char *text; /* One line for the owner, such as "Runs on SessionStart: ./setup.sh". */
} RtTrustItem;

/* An array of RtTrustItem for an agent in `folder`. `main_checkout`, which may be NULL, lends its
 * local settings to the repo's worktrees. It reads files, runs git, and blocks. */
GPtrArray *rt_trust_scan (const char *folder, const char *main_checkout);

void rt_trust_scan_async (const char *folder, const char *main_checkout, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *rt_trust_scan_finish (GAsyncResult *result, GError **error);
