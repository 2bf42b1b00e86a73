#include "git/review.h"

#include "base/error.h"
#include "base/object.h"
#include "git/repo/base.h"
#include "git/repo/budget.h"
#include "git/repo/changes.h"
#include "git/repo/compare.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define EXCERPT_LINES 3
#define EXCERPT_LINE_CHARS 400

/* It never changes once it is loaded, so worker threads can read it. */
struct _RtCodeReview
{
  GObject parent_instance;
  GPtrArray *items;
  RtRepo *repo;
  const RtCheckout *checkout;
  const RtBranch *base;
  GStrv flags;
  guint added;
  guint removed;
  gboolean partial;
};

RT_DEFINE_ARRAY_MODEL (RtCodeReview, rt_code_review, RT_TYPE_CHANGE)

static RtCodeReview *
load (const char *folder, gboolean first, GError **error)
{
  g_autoptr (RtCodeReview) self = g_object_new (RT_TYPE_CODE_REVIEW, NULL);
  g_autoptr (RtScratch) scratch = NULL;
  g_autofree char *fork = NULL;

  self->repo = rt_repo_open (folder, error);
  self->checkout = self->repo != NULL ? rt_repo_find_holder (self->repo, folder, error) : NULL;
  if (self->checkout == NULL || !rt_checkout_check_present (self->checkout, error))
    return NULL;
  self->base = rt_base_find (self->repo, self->checkout);
  fork = rt_base_find_fork (self->repo, self->base, self->checkout, error);
  scratch = fork != NULL ? rt_scratch_new (self->repo, error) : NULL;
  if (scratch == NULL)
    return NULL;
  self->items = first ? rt_changes_list_first (scratch, self->checkout, fork, &self->partial, error)
                      : rt_changes_list (scratch, self->checkout, fork, error);
  if (self->items == NULL)
    return NULL;
  self->flags = rt_changes_flag_budgets (self->items, self->checkout->path, fork);
  for (guint i = 0; i < self->items->len; i++)
    {
      self->added += RT_CHANGE (self->items->pdata[i])->added;
      self->removed += RT_CHANGE (self->items->pdata[i])->removed;
    }
  return g_steal_pointer (&self);
}

static void
load_thread (GTask *task, gpointer source, gpointer folder, GCancellable *cancellable)
{
  GError *error = NULL;
  RtCodeReview *self =
      load (folder, g_task_get_source_tag (task) == rt_code_review_load_first_async, &error);

  rt_task_return_pointer (task, self, g_object_unref, error);
}

static void
start_loading (GTask *task, const char *folder)
{
  g_task_set_task_data (task, g_strdup (folder), g_free);
  rt_environment_run_in_thread (task, load_thread);
}

void
rt_code_review_load_async (const char *folder, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  start_loading (task, folder);
}

void
rt_code_review_load_first_async (const char *folder, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_source_tag (task, rt_code_review_load_first_async);
  start_loading (task, folder);
}

RtCodeReview *
rt_code_review_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
rt_code_review_is_partial (RtCodeReview *self)
{
  return self->partial;
}

const char *
rt_code_review_get_path (RtCodeReview *self)
{
  return self->checkout->path;
}

const char *
rt_code_review_get_branch (RtCodeReview *self)
{
  return self->checkout->branch;
}

const char *
rt_code_review_get_base (RtCodeReview *self)
{
  return self->base != NULL ? self->base->name : NULL;
}

guint
rt_code_review_get_added (RtCodeReview *self)
{
  return self->added;
}

guint
rt_code_review_get_removed (RtCodeReview *self)
{
  return self->removed;
}

const char *const *
rt_code_review_get_flags (RtCodeReview *self)
{
  return (const char *const *) self->flags;
}

gboolean
rt_code_review_find (RtCodeReview *self, const char *file, guint *position, GError **error)
{
  for (*position = 0; *position < self->items->len; (*position)++)
    if (g_str_equal (RT_CHANGE (self->items->pdata[*position])->path, file))
      return TRUE;
  return rt_fail (
      error, RT_ERROR_NOT_FOUND,
      _ ("“%s” is not among the changed files, whose paths start at the top of the repo"), file);
}

static void
compare_thread (GTask *task, gpointer source, gpointer changes, GCancellable *cancellable)
{
  RtCodeReview *self = source;
  GError *error = NULL;
  GPtrArray *diffs;

  if (g_task_return_error_if_cancelled (task))
    return;
  diffs = rt_changes_compare (self->repo, self->checkout, changes, &error);
  rt_task_return_pointer (task, diffs, (GDestroyNotify) g_ptr_array_unref, error);
}

void
rt_code_review_compare_async (RtCodeReview *self, guint first, guint count,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  GPtrArray *changes = g_ptr_array_new ();

  for (guint i = first; i < self->items->len && changes->len < count; i++)
    g_ptr_array_add (changes, self->items->pdata[i]);
  g_task_set_task_data (task, changes, (GDestroyNotify) g_ptr_array_unref);
  rt_environment_run_in_thread (task, compare_thread);
}

GPtrArray *
rt_code_review_compare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static char *
quote_lines (GArray *lines, guint last)
{
  GString *excerpt = g_string_new (NULL);

  for (guint i = last >= EXCERPT_LINES ? last + 1 - EXCERPT_LINES : 0; i <= last; i++)
    {
      const RtDiffLine *line = &g_array_index (lines, RtDiffLine, i);
      g_autofree char *text = g_utf8_substring (
          line->text, 0, MIN (g_utf8_strlen (line->text, -1), EXCERPT_LINE_CHARS));

      g_string_append_printf (excerpt, "%c%s\n", " +-"[line->kind], g_strchomp (text));
    }
  return g_string_free (excerpt, FALSE);
}

char *
rt_file_diff_dup_excerpt (const RtFileDiff *self, guint line, gboolean old)
{
  for (guint i = 0; self->text != NULL && line > 0 && i < self->text->hunks->len; i++)
    {
      GArray *lines = g_array_index (self->text->hunks, RtDiffHunk, i).lines;

      for (guint j = 0; j < lines->len; j++)
        if (line
            == (old ? g_array_index (lines, RtDiffLine, j).old_number
                    : g_array_index (lines, RtDiffLine, j).new_number))
          return quote_lines (lines, j);
    }
  return NULL;
}

static void
rt_code_review_finalize (GObject *object)
{
  RtCodeReview *self = RT_CODE_REVIEW (object);

  g_clear_pointer (&self->items, g_ptr_array_unref);
  g_clear_pointer (&self->repo, rt_repo_free);
  g_strfreev (self->flags);
  G_OBJECT_CLASS (rt_code_review_parent_class)->finalize (object);
}

static void
rt_code_review_class_init (RtCodeReviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_code_review_finalize;
}

static void
rt_code_review_init (RtCodeReview *self)
{
}
