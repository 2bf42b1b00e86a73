/* Folds a launch into Claude Code's command line and settings file. */
#pragma once

#include "claude/launch.h"
#include "process/command.h"

typedef struct
{
  const char *program;
  const char *cwd;
  const char *model; /* NULL for Claude Code's default. */
  const char *mode;
  const char *conversation_id; /* NULL for a new one. */
  const char *settings_path;   /* Where the caller writes rt_invocation_settings(). */
} RtInvocation;

RtCommand *rt_invocation_command (const RtInvocation *self, const RtLaunch *launch);

/* It may hold secrets. */
char *rt_invocation_settings (const RtInvocation *self, const RtLaunch *launch);
