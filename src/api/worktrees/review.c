#include "api/worktrees/review.h"

#include "api/worktrees/target.h"
#include "base/error.h"
#include "git/comments.h"
#include "git/review.h"

#include <glib/gi18n.h>

#define BATCH 50

typedef struct _Reading Reading;

/* A call that loads a review, has `begin` pick files to compare, and hands them to `take`. */
struct _Reading
{
  RtCall *call;
  void (*begin) (Reading *self, RtCodeReview *review);
  void (*take) (Reading *self, RtCodeReview *review, GPtrArray *diffs);
  guint first;
  RtChange *last_sent;
};

static Reading *
reading_copy (const Reading *self)
{
  g_object_ref (self->call);
  if (self->last_sent != NULL)
    g_object_ref (self->last_sent);
  return g_memdup2 (self, sizeof *self);
}

static void
reading_free (Reading *self)
{
  g_object_unref (self->call);
  g_clear_object (&self->last_sent);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reading, reading_free)

static void
compared_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Reading) self = user_data;
  GError *error = NULL;
  g_autoptr (GPtrArray) diffs = rt_code_review_compare_finish (result, &error);

  if (diffs != NULL)
    self->take (self, RT_CODE_REVIEW (source), diffs);
  else
    rt_call_return_error (self->call, error);
}

static void
compare (const Reading *self, RtCodeReview *review, guint count)
{
  rt_code_review_compare_async (review, self->first, count, rt_call_get_cancellable (self->call),
                                compared_cb, reading_copy (self));
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Reading) self = user_data;
  GError *error = NULL;
  g_autoptr (RtCodeReview) review = rt_code_review_load_finish (result, &error);

  if (review != NULL)
    self->begin (self, review);
  else
    rt_call_return_error (self->call, error);
}

static void
load (const Reading *self, const char *folder)
{
  rt_code_review_load_async (folder, rt_call_get_cancellable (self->call), loaded_cb,
                             reading_copy (self));
}

static void
begin_at_file (Reading *self, RtCodeReview *review)
{
  const char *file = rt_call_get_string (self->call, "file");
  GError *error = NULL;

  if (file == NULL || rt_code_review_find (review, file, &self->first, &error))
    compare (self, review, file != NULL);
  else
    rt_call_return_error (self->call, error);
}

static JsonNode *
describe_line (const RtDiffLine *line)
{
  static const char *const kinds[] = {
    [RT_DIFF_SAME] = "same", [RT_DIFF_ADDED] = "added", [RT_DIFF_REMOVED] = "removed"
  };
  JsonArray *words = line->words != NULL ? json_array_new () : NULL;

  for (guint i = 0; words != NULL && i < line->words->len; i++)
    {
      const RtDiffRange *range = &g_array_index (line->words, RtDiffRange, i);

      json_array_add_object_element (words,
                                     rt_json_build ("start", rt_json_of_int (range->start), "end",
                                                    rt_json_of_int (range->end), NULL));
    }
  return rt_json_take_object (rt_json_build (
      "kind", rt_json_of_string (kinds[line->kind]), "old",
      line->old_number > 0 ? rt_json_of_int (line->old_number) : NULL, "new",
      line->new_number > 0 ? rt_json_of_int (line->new_number) : NULL, "text",
      rt_json_of_string (line->text), "noNewline", line->no_newline ? rt_json_of_bool (TRUE) : NULL,
      "words", words != NULL ? rt_json_take_array (words) : NULL, NULL));
}

static JsonNode *
describe_hunks (const RtTextDiff *text)
{
  JsonArray *hunks = json_array_new ();

  for (guint i = 0; text != NULL && i < text->hunks->len; i++)
    {
      const RtDiffHunk *hunk = &g_array_index (text->hunks, RtDiffHunk, i);
      g_autofree char *header =
          g_strdup_printf ("@@ -%u,%u +%u,%u @@ %s", hunk->old_start, hunk->old_count,
                           hunk->new_start, hunk->new_count, hunk->heading);
      JsonArray *lines = json_array_new ();

      for (guint j = 0; j < hunk->lines->len; j++)
        json_array_add_element (lines, describe_line (&g_array_index (hunk->lines, RtDiffLine, j)));
      json_array_add_object_element (
          hunks, rt_json_build ("header", rt_json_of_string (g_strchomp (header)), "lines",
                                rt_json_take_array (lines), NULL));
    }
  return rt_json_take_array (hunks);
}

/* What a worker thread describes. */
typedef struct
{
  RtCodeReview *review;
  GPtrArray *diffs; /* Those of the files from `first` on. */
  guint first;
  guint from; /* The files to tell of. */
  guint to;
} Part;

static void
part_free (gpointer data)
{
  g_autofree Part *part = data;

  g_object_unref (part->review);
  g_ptr_array_unref (part->diffs);
}

static JsonNode *
describe_file (gpointer data)
{
  const Part *part = data;
  g_autoptr (RtChange) change = g_list_model_get_item (G_LIST_MODEL (part->review), part->from);
  JsonObject *file = rt_change_to_json (change);

  if (part->from >= part->first && part->from - part->first < part->diffs->len)
    {
      const RtFileDiff *diff = part->diffs->pdata[part->from - part->first];

      json_object_set_member (file, "note", rt_json_of_string (diff->note));
      json_object_set_member (file, "hunks", describe_hunks (diff->text));
    }
  return rt_json_take_object (file);
}

static JsonNode *
describe_review (gpointer data)
{
  Part *part = data;
  RtCodeReview *review = part->review;
  JsonArray *files = json_array_new ();

  for (; part->from < part->to; part->from++)
    json_array_add_element (files, describe_file (part));
  return rt_json_take_object (
      rt_json_build ("path", rt_json_of_string (rt_code_review_get_path (review)), "branch",
                     rt_json_of_string (rt_code_review_get_branch (review)), "base",
                     rt_json_of_string (rt_code_review_get_base (review)), "added",
                     rt_json_of_int (rt_code_review_get_added (review)), "removed",
                     rt_json_of_int (rt_code_review_get_removed (review)), "flags",
                     rt_json_of_strv (rt_code_review_get_flags (review)), "files",
                     rt_json_take_array (files), NULL));
}

static void
send_part (RtCall *call, gboolean last, const Part *part)
{
  g_object_ref (part->review);
  g_ptr_array_ref (part->diffs);
  rt_call_reply_aside (call, last, last ? describe_review : describe_file,
                       g_memdup2 (part, sizeof *part), part_free);
}

static void
emit_files (Reading *self, RtCodeReview *review, GPtrArray *diffs)
{
  for (guint i = 0; i < diffs->len; i++)
    send_part (self->call, FALSE, &(Part){ review, diffs, self->first, self->first + i });
}

static void
take_diffs (Reading *self, RtCodeReview *review, GPtrArray *diffs)
{
  gboolean single = rt_call_get_string (self->call, "file") != NULL;
  gboolean stream = rt_json_bool (rt_call_get_args (self->call), "stream");
  gboolean more = stream && diffs->len == BATCH;
  guint from = single ? self->first : 0;
  guint count = stream ? 0 : single ? 1 : g_list_model_get_n_items (G_LIST_MODEL (review));

  /* The next batch is compared while this one is sent. */
  if (more)
    compare (&(Reading){ self->call, NULL, take_diffs, self->first + BATCH }, review, BATCH);
  if (stream)
    emit_files (self, review, diffs);
  if (!more)
    send_part (self->call, TRUE, &(Part){ review, diffs, self->first, from, from + count });
}

static void
begin_after_sent (Reading *self, RtCodeReview *review)
{
  for (; self->last_sent != NULL; self->first++)
    {
      g_autoptr (RtChange) change = g_list_model_get_item (G_LIST_MODEL (review), self->first);

      if (change == NULL || strcmp (change->path, self->last_sent->path) > 0)
        break;
    }
  compare (self, review, BATCH);
}

static void
take_first_screen (Reading *self, RtCodeReview *review, GPtrArray *diffs)
{
  g_autoptr (RtChange) last = g_list_model_get_item (G_LIST_MODEL (review), diffs->len - 1);

  emit_files (self, review, diffs);
  load (&(Reading){ self->call, begin_after_sent, take_diffs, .last_sent = last },
        rt_code_review_get_path (review));
}

/* A stream begins before all lines are counted. Only a whole listing gives its totals. */
static void
begin_stream (Reading *self, RtCodeReview *review)
{
  gboolean partial = rt_code_review_is_partial (review);

  self->take = partial ? take_first_screen : take_diffs;
  compare (self, review, partial ? RT_CHANGES_SCREENFUL : BATCH);
}

static JsonNode *
diff_at (RtCall *call, const char *folder, GError **error)
{
  if (rt_json_bool (rt_call_get_args (call), "stream") && rt_call_get_string (call, "file") == NULL)
    rt_code_review_load_first_async (folder, rt_call_get_cancellable (call), loaded_cb,
                                     reading_copy (&(Reading){ call, begin_stream }));
  else
    load (&(Reading){ call, begin_at_file, take_diffs }, folder);
  return NULL;
}

JsonNode *
rt_review_operation_diff (RtCall *call, GError **error)
{
  return rt_call_with_folder (call, diff_at, error);
}

static void
take_comment (Reading *self, RtCodeReview *review, GPtrArray *diffs)
{
  JsonObject *args = rt_call_get_args (self->call);
  const char *file = rt_json_string (args, "file");
  guint line = CLAMP (rt_json_int (args, "line"), 0, G_MAXINT);
  gboolean old = rt_json_bool (args, "old");
  g_autofree char *excerpt = rt_file_diff_dup_excerpt (diffs->pdata[0], line, old);
  GError *error = NULL;
  RtComments *comments = rt_worktrees_get_comments (rt_call_get_worktrees (self->call),
                                                    rt_code_review_get_path (review), &error);
  JsonObject *draft = NULL;

  if (comments != NULL && excerpt == NULL)
    rt_fail (&error, RT_ERROR_NOT_FOUND, _ ("The diff of %s does not show line %u"), file, line);
  else if (comments != NULL)
    draft =
        rt_comments_add (comments, file, line, old, excerpt, rt_json_string (args, "text"), &error);
  rt_call_finish (self->call, draft != NULL ? rt_json_of_object (draft) : NULL, error);
}

static JsonNode *
comment_at (RtCall *call, const char *folder, GError **error)
{
  load (&(Reading){ call, begin_at_file, take_comment }, folder);
  return NULL;
}

JsonNode *
rt_review_operation_comment (RtCall *call, GError **error)
{
  return rt_call_require_string (call, "file", error) != NULL
             ? rt_call_with_folder (call, comment_at, error)
             : NULL;
}

static JsonNode *
list_comments_at (RtCall *call, const char *path, GError **error)
{
  RtComments *comments = rt_worktrees_get_comments (rt_call_get_worktrees (call), path, error);

  return comments != NULL ? rt_json_of_array (rt_comments_get_drafts (comments)) : NULL;
}

JsonNode *
rt_review_operation_list_comments (RtCall *call, GError **error)
{
  return rt_call_with_worktree (call, list_comments_at, error);
}

static JsonNode *
edit_comment_at (RtCall *call, const char *path, GError **error)
{
  const char *id = rt_call_require_string (call, "comment", error);
  RtComments *comments =
      id != NULL ? rt_worktrees_get_comments (rt_call_get_worktrees (call), path, error) : NULL;

  return comments != NULL
                 && rt_comments_edit (comments, id, rt_call_get_string (call, "text"), error)
             ? rt_json_of_array (rt_comments_get_drafts (comments))
             : NULL;
}

JsonNode *
rt_review_operation_edit_comment (RtCall *call, GError **error)
{
  return rt_call_with_worktree (call, edit_comment_at, error);
}

static void
sent_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  g_autoptr (RtAgent) agent = rt_comments_send_finish (result, &error);

  rt_call_finish (call, rt_call_describe_agent (agent), error);
}

static JsonNode *
send_at (RtCall *call, const char *path, GError **error)
{
  RtComments *comments = rt_worktrees_get_comments (rt_call_get_worktrees (call), path, error);

  if (comments != NULL)
    rt_comments_send_async (comments, sent_cb, g_object_ref (call));
  return NULL;
}

JsonNode *
rt_review_operation_send (RtCall *call, GError **error)
{
  return rt_call_with_worktree (call, send_at, error);
}
