#include "cli/commands.h"

const RtCliCommand rt_worktree_commands[] = {
  { NULL },
};
