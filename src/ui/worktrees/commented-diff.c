#include "ui/worktrees/commented-diff.h"

#include "base/text.h"
#include "git/review.h"
#include "ui/worktrees/annotated-view.h"
#include "ui/worktrees/comment-card.h"
#include "ui/worktrees/diff-rows.h"

#include <glib/gi18n.h>

struct _RtCommentedDiff
{
  AdwBin parent_instance;
  RtComments *comments;
  char *file;
  RtDiffRows *rows;
  GPtrArray *cards;
  RtAnnotatedView *annotated;
};

G_DEFINE_FINAL_TYPE (RtCommentedDiff, rt_commented_diff, ADW_TYPE_BIN)

static gboolean
can_comment (gpointer self, int row)
{
  return rt_diff_rows_get_line (RT_COMMENTED_DIFF (self)->rows, row) != NULL;
}

static char *
dup_excerpt (RtCommentedDiff *self, guint line, gboolean old)
{
  return rt_file_diff_dup_excerpt (&(RtFileDiff){ .text = rt_diff_rows_get_diff (self->rows) },
                                   line, old);
}

/* A comment whose line is no longer shown goes to the top. */
static void
place (RtCommentedDiff *self, RtCommentCard *card)
{
  JsonObject *draft = rt_comment_card_get_draft (card);
  guint line = rt_json_int (draft, "line");
  gboolean old = rt_json_bool (draft, "old");
  g_autofree char *excerpt = dup_excerpt (self, line, old);
  int row = rt_diff_rows_find (self->rows, line, old);

  rt_comment_card_set_outdated (card, g_strcmp0 (excerpt, rt_json_string (draft, "excerpt")) != 0);
  rt_annotated_view_put (self->annotated, GTK_WIDGET (card), MAX (row, 0));
}

static void
remove_card (RtCommentedDiff *self, RtCommentCard *card)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (card)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  g_ptr_array_remove (self->cards, card);
  rt_annotated_view_remove (self->annotated, GTK_WIDGET (card));
}

static void
finished_cb (RtCommentedDiff *self, RtCommentCard *card)
{
  if (rt_comment_card_is_blank (card))
    remove_card (self, card);
  else
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static RtCommentCard *
add_card (RtCommentedDiff *self, JsonObject *draft)
{
  RtCommentCard *card = rt_comment_card_new (self->comments, draft);

  g_signal_connect_swapped (card, "finished", G_CALLBACK (finished_cb), self);
  g_ptr_array_add (self->cards, card);
  place (self, card);
  return card;
}

static RtCommentCard *
find_card (RtCommentedDiff *self, JsonObject *like, const char *key, const char *other_key)
{
  for (guint i = 0; i < self->cards->len; i++)
    {
      JsonObject *draft = rt_comment_card_get_draft (self->cards->pdata[i]);

      if (rt_json_string_is (draft, key, rt_json_string (like, key))
          && (other_key == NULL || rt_json_int (draft, other_key) == rt_json_int (like, other_key)))
        return self->cards->pdata[i];
    }
  return NULL;
}

/* Drafts can also come from the command line. */
static void
add_missing_cards (RtCommentedDiff *self)
{
  JsonArray *drafts = rt_comments_get_drafts (self->comments);

  for (guint i = 0; i < rt_json_length (drafts); i++)
    {
      JsonObject *draft = rt_json_object_at (drafts, i);

      if (rt_json_string_is (draft, "file", self->file)
          && find_card (self, draft, "id", NULL) == NULL)
        add_card (self, draft);
    }
}

static void
comment_on (RtCommentedDiff *self, int row)
{
  const RtDiffLine *line = rt_diff_rows_get_line (self->rows, row);
  gboolean old = line->kind == RT_DIFF_REMOVED;
  guint number = old ? line->old_number : line->new_number;
  g_autofree char *excerpt = dup_excerpt (self, number, old);
  g_autoptr (JsonObject) draft =
      rt_json_build ("file", rt_json_of_string (self->file), "line", rt_json_of_int (number), "old",
                     rt_json_of_bool (old), "excerpt", rt_json_of_string (excerpt), NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (rt_diff_rows_get_view (self->rows));
  GtkWidget *card;
  GtkTextIter iter;

  for (guint i = self->cards->len; i-- > 0;)
    if (rt_comment_card_is_blank (self->cards->pdata[i]))
      remove_card (self, self->cards->pdata[i]);
  gtk_text_buffer_get_iter_at_line (buffer, &iter, row);
  gtk_text_buffer_place_cursor (buffer, &iter);
  card = GTK_WIDGET (find_card (self, draft, "excerpt", "line") ?: add_card (self, draft));
  gtk_widget_grab_focus (card);
  rt_annotated_view_go_to (self->annotated, card);
}

static gboolean
key_cb (RtCommentedDiff *self, guint key)
{
  if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;
  rt_commented_diff_comment (self);
  return GDK_EVENT_STOP;
}

static gboolean
lines_equal (GArray *a, GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    {
      const RtDiffLine *x = &g_array_index (a, RtDiffLine, i);
      const RtDiffLine *y = &g_array_index (b, RtDiffLine, i);

      if (x->old_number != y->old_number || x->new_number != y->new_number
          || x->no_newline != y->no_newline || !g_str_equal (x->text, y->text))
        return FALSE;
    }
  return a->len == b->len;
}

static gboolean
diffs_equal (RtTextDiff *a, RtTextDiff *b)
{
  for (guint i = 0; a->hunks->len == b->hunks->len && i < a->hunks->len; i++)
    if (!lines_equal (g_array_index (a->hunks, RtDiffHunk, i).lines,
                      g_array_index (b->hunks, RtDiffHunk, i).lines))
      return FALSE;
  return a->hunks->len == b->hunks->len;
}

static gboolean
rt_commented_diff_grab_focus (GtkWidget *widget)
{
  RtDiffRows *rows = RT_COMMENTED_DIFF (widget)->rows;

  return rows != NULL && gtk_widget_grab_focus (GTK_WIDGET (rt_diff_rows_get_view (rows)));
}

static void
rt_commented_diff_finalize (GObject *object)
{
  RtCommentedDiff *self = RT_COMMENTED_DIFF (object);

  g_free (self->file);
  g_clear_pointer (&self->rows, rt_diff_rows_free);
  g_ptr_array_unref (self->cards);
  G_OBJECT_CLASS (rt_commented_diff_parent_class)->finalize (object);
}

static void
rt_commented_diff_class_init (RtCommentedDiffClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_commented_diff_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = rt_commented_diff_grab_focus;
}

static void
rt_commented_diff_init (RtCommentedDiff *self)
{
  self->cards = g_ptr_array_new ();
  self->annotated = rt_annotated_view_new (_ ("Comment on This Line"), can_comment, self);
  g_signal_connect_swapped (self->annotated, "annotate", G_CALLBACK (comment_on), self);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->annotated,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

static void
replace_rows (RtCommentedDiff *self, RtDiffRows *rows)
{
  GtkTextView *view = rt_diff_rows_get_view (rows);
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_object_set (view, "cursor-visible", TRUE, "accepts-tab", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (view), "review-diff");
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Diff"),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("Press Enter to comment on a line"), -1);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
  rt_annotated_view_set_view (self->annotated, view);
  g_clear_pointer (&self->rows, rt_diff_rows_free);
  self->rows = rows;
  for (guint i = 0; i < self->cards->len; i++)
    place (self, self->cards->pdata[i]);
}

void
rt_commented_diff_show (RtCommentedDiff *self, const char *file, RtTextDiff *diff,
                        RtComments *comments)
{
  gboolean other_file = rt_text_set (&self->file, file);

  self->comments = comments;
  while (other_file && self->cards->len > 0)
    remove_card (self, self->cards->pdata[0]);
  if (other_file || !diffs_equal (rt_diff_rows_get_diff (self->rows), diff))
    replace_rows (self, rt_diff_rows_new (diff, file, other_file ? NULL : self->rows));
  add_missing_cards (self);
}

void
rt_commented_diff_comment (RtCommentedDiff *self)
{
  int row = self->rows != NULL ? rt_diff_rows_get_cursor (self->rows) : 0;

  if (self->rows != NULL && can_comment (self, row))
    comment_on (self, row);
}

void
rt_commented_diff_go_to_draft (RtCommentedDiff *self, const char *id)
{
  g_autoptr (JsonObject) like = rt_json_build ("id", rt_json_of_string (id), NULL);
  RtCommentCard *card = find_card (self, like, "id", NULL);

  if (card != NULL)
    rt_annotated_view_go_to (self->annotated, GTK_WIDGET (card));
}

void
rt_commented_diff_store_drafts (RtCommentedDiff *self)
{
  for (guint i = 0; i < self->cards->len; i++)
    rt_comment_card_store (self->cards->pdata[i]);
}
