#include "ui/pages.h"

#include <glib/gi18n.h>

const RtPage rt_worktrees_page = {
  .id = "worktrees",
  .title = N_ ("Worktrees"),
  .icon = "rt-worktrees-symbolic",
};
