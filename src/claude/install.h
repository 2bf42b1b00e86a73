/* Finding the owner's Claude Code, and asking it about its sign-in. */
#pragma once

#include <gio/gio.h>

/* RATCHET_CLAUDE, else `setting` (which may be NULL), else PATH, else where its installers put it.
 * The error says where ratchet looked. Safe on any thread. */
char *rt_claude_find (const char *setting, GError **error);

/* Fails for a version that is too old. The oldest name none, which is NULL. One that is no number
 * passes. */
gboolean rt_claude_check_version (const char *version, GError **error);

/* Fails in the same way if Claude Code's last words say that it does not know one of our options.
 */
gboolean rt_claude_check_complaint (const char *complaint, GError **error);

/* These start Claude Code and block. */
char *rt_claude_read_version (const char *program, GCancellable *cancellable, GError **error);

typedef enum
{
  RT_SIGN_IN_NONE,
  RT_SIGN_IN_ACCOUNT,
  RT_SIGN_IN_KEY,
  RT_SIGN_IN_KEY_OVER_ACCOUNT, /* An inherited ANTHROPIC_API_KEY is billed, not the account. */
} RtSignIn;

RtSignIn rt_claude_read_sign_in (const char *program, GCancellable *cancellable);
