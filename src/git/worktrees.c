#include "git/worktrees.h"

struct _RtWorktrees
{
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE (RtWorktrees, rt_worktrees, G_TYPE_OBJECT)

RtWorktrees *
rt_worktrees_new (RtBus *bus, RtProjects *projects, RtAgents *agents, GError **error)
{
  return g_object_new (RT_TYPE_WORKTREES, NULL);
}

void
rt_worktrees_shutdown (RtWorktrees *self)
{
}

static void
rt_worktrees_class_init (RtWorktreesClass *klass)
{
}

static void
rt_worktrees_init (RtWorktrees *self)
{
}
