#include "git/worktree.h"

#include "base/object.h"
#include "base/text.h"
#include "git/repo/repo.h"

#include <glib/gi18n.h>

struct _RtWorktree
{
  GObject parent_instance;
  RtWorktreeInfo *info;
};

G_DEFINE_FINAL_TYPE (RtWorktree, rt_worktree, G_TYPE_OBJECT)

RtWorktreeInfo *
rt_worktree_info_new (void)
{
  RtWorktreeInfo *self = g_new0 (RtWorktreeInfo, 1);

  self->base_conflicts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->rivals = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
rt_worktree_info_free (RtWorktreeInfo *self)
{
  g_free (self->path);
  g_free (self->project);
  g_free (self->branch);
  g_free (self->base);
  g_free (self->plugin);
  g_free (self->problem);
  g_ptr_array_unref (self->base_conflicts);
  g_ptr_array_unref (self->rivals);
  g_free (self);
}

RtWorktree *
rt_worktree_new (RtWorktreeInfo *info)
{
  RtWorktree *self = g_object_new (RT_TYPE_WORKTREE, NULL);

  self->info = info;
  return self;
}

void
rt_worktree_update (RtWorktree *self, RtWorktreeInfo *info)
{
  rt_worktree_info_free (self->info);
  self->info = info;
  g_signal_emit_by_name (self, "changed");
}

const RtWorktreeInfo *
rt_worktree_get_info (RtWorktree *self)
{
  return self->info;
}

char *
rt_worktree_dup_title (RtWorktree *self)
{
  g_autofree char *folder = g_path_get_basename (self->info->path);

  return rt_text_reveal_line (self->info->branch ?: folder);
}

static char *
describe_commits (const RtWorktreeInfo *info)
{
  if (info->base == NULL)
    return g_strdup (_ ("No base branch"));
  if (info->merged)
    return g_strdup_printf (_ ("Merged into %s"), info->base);
  if (info->ahead > 0 && info->behind > 0)
    return g_strdup_printf (_ ("%u ahead, %u behind %s"), info->ahead, info->behind, info->base);
  if (info->ahead > 0)
    return g_strdup_printf (_ ("%u ahead of %s"), info->ahead, info->base);
  if (info->behind > 0)
    return g_strdup_printf (_ ("%u behind %s"), info->behind, info->base);
  return g_strdup_printf (_ ("Even with %s"), info->base);
}

char *
rt_worktree_dup_status_line (RtWorktree *self)
{
  const RtWorktreeInfo *info = self->info;
  g_autofree char *commits = describe_commits (info);
  g_autoptr (GString) line = g_string_new (info->problem ?: commits);

  if (info->missing)
    g_string_append_printf (line, " · %s", _ ("Its folder is gone"));
  if (info->uncommitted > 0)
    g_string_append_printf (
        g_string_append (line, " · "),
        ngettext ("%u uncommitted file", "%u uncommitted files", info->uncommitted),
        info->uncommitted);
  return rt_text_reveal_line (line->str);
}

char *
rt_worktree_dup_maker_line (RtWorktree *self)
{
  g_autofree char *plugin = rt_text_reveal_line (self->info->plugin);

  if (self->info->plugin != NULL)
    return g_strdup_printf (_ ("made by plugin %s"), plugin);
  return g_strdup (self->info->ours ? _ ("made by you") : _ ("made outside ratchet"));
}

char *
rt_worktree_dup_conflict_line (RtWorktree *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *text = NULL;

  if (self->info->base_conflicts->len > 0)
    g_ptr_array_add (names, self->info->base);
  g_ptr_array_extend (names, self->info->rivals, NULL, NULL);
  text = rt_names_summarize (names);
  return names->len > 0 ? g_strdup_printf (_ ("Conflicts with %s"), text) : NULL;
}

JsonObject *
rt_worktree_to_json (RtWorktree *self)
{
  const RtWorktreeInfo *info = self->info;
  g_autofree char *title = rt_worktree_dup_title (self);
  g_autofree char *status = rt_worktree_dup_status_line (self);
  g_autofree char *maker = rt_worktree_dup_maker_line (self);
  g_autofree char *conflict = rt_worktree_dup_conflict_line (self);

  return rt_json_build (
      "path", rt_json_of_string (info->path), "repo", rt_json_of_string (info->project), "branch",
      rt_json_of_string (info->branch), "base", rt_json_of_string (info->base), "plugin",
      rt_json_of_string (info->plugin), "missing", rt_json_of_bool (info->missing), "ahead",
      rt_json_of_int (info->ahead), "behind", rt_json_of_int (info->behind), "files",
      rt_json_of_int (info->files), "added", rt_json_of_int (info->added), "removed",
      rt_json_of_int (info->removed), "uncommitted", rt_json_of_int (info->uncommitted), "merged",
      rt_json_of_bool (info->merged), "baseConflicts",
      rt_json_of_strv ((const char *const *) info->base_conflicts->pdata), "conflictsWith",
      rt_json_of_strv ((const char *const *) info->rivals->pdata), "title",
      rt_json_of_string (title), "status", rt_json_of_string (status), "maker",
      rt_json_of_string (maker), "conflict", rt_json_of_string (conflict), NULL);
}

static void
rt_worktree_finalize (GObject *object)
{
  rt_worktree_info_free (RT_WORKTREE (object)->info);
  G_OBJECT_CLASS (rt_worktree_parent_class)->finalize (object);
}

static void
rt_worktree_class_init (RtWorktreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_worktree_finalize;
  rt_signal_new ("changed", RT_TYPE_WORKTREE, G_TYPE_NONE);
}

static void
rt_worktree_init (RtWorktree *self)
{
}
