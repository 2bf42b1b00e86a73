#include "api/operations.h"

const RtOperation rt_worktree_operations[] = {
  { NULL },
};
