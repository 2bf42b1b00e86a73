/* Agents' requests for room in the size budget, from the question to the grant. */
#pragma once

#include "asks/asks.h"

#define RT_ALLOWANCE_MAX_REASON_CHARS 1000

typedef struct
{
  const char *id; /* The ask's. */
  gboolean granted;
  const char *text; /* For the agent. */
  gboolean heard;   /* Set by a handler that passes the text on. Else it is sent as a message. */
} RtAllowanceAnswer;

#define RT_TYPE_ALLOWANCE (rt_allowance_get_type ())
G_DECLARE_FINAL_TYPE (RtAllowance, rt_allowance, RT, ALLOWANCE, GObject)

/* Adds a launch step. Signal: answered (RtAllowanceAnswer *), once any grant is written. */
RtAllowance *rt_allowance_new (RtAgents *agents, RtAsks *asks);

/* An answer that is still being acted on is left to the next engine. */
void rt_allowance_shutdown (RtAllowance *self);

/* Puts the question to the owner, if such a grant could be made in `folder`. Gives the ask's id. */
void rt_allowance_ask_async (RtAllowance *self, RtAgent *agent, const char *folder,
                             const char *target, gint64 lines, const char *reason,
                             GAsyncReadyCallback callback, gpointer user_data);
char *rt_allowance_ask_finish (GAsyncResult *result, GError **error);
