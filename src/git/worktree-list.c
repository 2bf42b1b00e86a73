#include "git/worktree-list.h"

#include "base/error.h"
#include "base/object.h"
#include "base/text.h"
#include "git/repo/measure.h"
#include "git/worktrees-private.h"
#include "process/environment.h"

#include <glib/gi18n.h>

struct _RtWorktreeList
{
  GObject parent_instance;
  GPtrArray *items;
  char *project;
  char *error;
  gboolean loaded;
  guint watchers;
  GPtrArray *served;  /* The tasks that the running refresh will complete; NULL if none runs. */
  GPtrArray *waiting; /* Those that came too late for it, and share the next. */
};

RT_DEFINE_ARRAY_MODEL (RtWorktreeList, rt_worktree_list, RT_TYPE_WORKTREE)

static void start_refresh (RtWorktreeList *self);

RtWorktreeList *
rt_worktrees_get_list (RtWorktrees *worktrees, const char *project)
{
  RtWorktreeList *self = g_hash_table_lookup (worktrees->lists, project);

  if (self == NULL)
    {
      self = g_object_new (RT_TYPE_WORKTREE_LIST, NULL);
      self->project = g_strdup (project);
      g_hash_table_insert (worktrees->lists, g_strdup (project), self);
    }
  return self;
}

void
rt_worktrees_touch (RtWorktrees *worktrees, const char *project)
{
  RtWorktreeList *self = g_hash_table_lookup (worktrees->lists, project);

  if (self != NULL && self->watchers > 0)
    rt_worktree_list_refresh_async (self, NULL, NULL);
}

void
rt_worktree_list_watch (RtWorktreeList *self)
{
  self->watchers++;
  rt_worktree_list_refresh_async (self, NULL, NULL);
}

void
rt_worktree_list_unwatch (RtWorktreeList *self)
{
  g_return_if_fail (self->watchers > 0);
  self->watchers--;
}

static gboolean
has_path_cb (gconstpointer info, gconstpointer path)
{
  return g_str_equal (((const RtWorktreeInfo *) info)->path, path);
}

/* Takes the infos out of `infos`. */
static void
apply (RtWorktreeList *self, GPtrArray *infos)
{
  for (guint i = self->items->len; i-- > 0;)
    {
      guint index;

      if (g_ptr_array_find_with_equal_func (
              infos, rt_worktree_get_info (self->items->pdata[i])->path, has_path_cb, &index))
        rt_worktree_update (self->items->pdata[i], g_ptr_array_steal_index (infos, index));
      else
        {
          g_ptr_array_remove_index (self->items, i);
          g_list_model_items_changed (G_LIST_MODEL (self), i, 1, 0);
        }
    }
  while (infos->len > 0)
    {
      g_ptr_array_add (self->items, rt_worktree_new (g_ptr_array_steal_index (infos, 0)));
      g_list_model_items_changed (G_LIST_MODEL (self), self->items->len - 1, 0, 1);
    }
}

static void
measured_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtWorktreeList *self = RT_WORKTREE_LIST (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) infos = g_task_propagate_pointer (G_TASK (result), &error);

  /* Outside git there are simply none. */
  if (g_error_matches (error, RT_ERROR, RT_ERROR_NOT_FOUND))
    infos = g_ptr_array_new ();
  if (infos != NULL)
    apply (self, infos);
  rt_text_set (&self->error, infos != NULL ? NULL : error->message);
  self->loaded = TRUE;
  g_signal_emit_by_name (self, "refreshed");
  for (guint i = 0; i < self->served->len; i++)
    if (infos != NULL)
      g_task_return_boolean (self->served->pdata[i], TRUE);
    else
      g_task_return_error (self->served->pdata[i], g_error_copy (error));
  g_clear_pointer (&self->served, g_ptr_array_unref);
  if (self->waiting->len > 0)
    start_refresh (self);
}

static void
measure_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (RtRepo) repo = rt_repo_open (RT_WORKTREE_LIST (source)->project, &error);
  GPtrArray *infos = repo != NULL ? rt_repo_measure (repo, &error) : NULL;

  rt_task_return_pointer (task, infos, (GDestroyNotify) g_ptr_array_unref, error);
}

static void
start_refresh (RtWorktreeList *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, measured_cb, NULL);

  self->served = self->waiting;
  self->waiting = g_ptr_array_new_with_free_func (g_object_unref);
  rt_environment_run_in_thread (task, measure_thread);
}

void
rt_worktree_list_refresh_async (RtWorktreeList *self, GAsyncReadyCallback callback,
                                gpointer user_data)
{
  g_ptr_array_add (self->waiting, g_task_new (self, NULL, callback, user_data));
  if (self->served == NULL)
    start_refresh (self);
}

gboolean
rt_worktree_list_refresh_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gboolean
rt_worktree_list_is_loaded (RtWorktreeList *self)
{
  return self->loaded;
}

const char *
rt_worktree_list_get_error (RtWorktreeList *self)
{
  return self->error;
}

static char *
locate (const char *folder, const char *name, GError **error)
{
  g_autoptr (RtRepo) repo = rt_repo_open (folder, error);
  const RtCheckout *checkout;

  if (repo == NULL)
    return NULL;
  checkout = name == NULL ? rt_repo_find_holder (repo, folder, error) : rt_repo_lookup_branch (repo, name) ?: rt_repo_lookup_path (repo, name);
  if (checkout == NULL && name != NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             _ ("%s has no worktree “%s”. “ratchet worktree list” shows them."), repo->project,
             name);
  return checkout != NULL ? g_strdup (checkout->path) : NULL;
}

static void
locate_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GStrv words = data;
  GError *error = NULL;
  char *path = locate (words[0], words[1], &error);

  rt_task_return_pointer (task, path, g_free, error);
}

void
rt_worktree_locate_async (const char *folder, const char *name, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  const char *words[] = { folder, name, NULL };

  g_task_set_task_data (task, g_strdupv ((GStrv) words), (GDestroyNotify) g_strfreev);
  rt_environment_run_in_thread (task, locate_thread);
}

char *
rt_worktree_locate_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
rt_worktree_list_finalize (GObject *object)
{
  RtWorktreeList *self = RT_WORKTREE_LIST (object);

  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->waiting);
  g_free (self->project);
  g_free (self->error);
  G_OBJECT_CLASS (rt_worktree_list_parent_class)->finalize (object);
}

static void
rt_worktree_list_class_init (RtWorktreeListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_worktree_list_finalize;
  rt_signal_new ("refreshed", RT_TYPE_WORKTREE_LIST, G_TYPE_NONE);
}

static void
rt_worktree_list_init (RtWorktreeList *self)
{
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
  self->waiting = g_ptr_array_new_with_free_func (g_object_unref);
}
