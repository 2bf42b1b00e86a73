#pragma once

#include "claude/session.h"
#include "transcript/log-file.h"

/* The session just before `line`, as far as the few lines before it tell. With it the transcript
 * words a failure exactly as the agent's card does. */
RtSession *rt_replay_before (RtLogFile *log, RtSpan line);

void rt_replay_apply (RtSession *session, JsonObject *line);
