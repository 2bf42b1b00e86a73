/* The checks of `ratchet doctor`. */
#pragma once

#include "settings/settings.h"

typedef enum
{
  RT_DOCTOR_CLAUDE, /* Only Claude Code and its sign-in. */
  RT_DOCTOR_ALL,
} RtDoctorScope;

/* Gives [{"id", "name", "state": "ok" | "warning" | "failed", "detail"}]. The ids are "claude",
 * "sign-in", "git", "node", "notifications", "tray", "keyring" and "problem". A detail says what
 * to do. A warning costs a feature; a failure keeps agents from working. */
void rt_doctor_run_async (RtSettings *settings, RtDoctorScope scope, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
JsonArray *rt_doctor_run_finish (GAsyncResult *result, GError **error);
