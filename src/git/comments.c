#include "git/comments.h"

#include "base/error.h"
#include "base/files.h"
#include "base/object.h"
#include "base/problems.h"
#include "base/store.h"
#include "base/text.h"
#include "git/repo/record.h"
#include "git/worktrees-private.h"

#include <glib/gi18n.h>

#define FORMAT 1

struct _RtComments
{
  GObject parent_instance;
  RtWorktrees *worktrees;
  char *path;
  char *file;
  JsonArray *drafts; /* Replaced, never changed: so are its members. */
  JsonArray *sending;
};

G_DEFINE_FINAL_TYPE (RtComments, rt_comments, G_TYPE_OBJECT)

RtComments *
rt_worktrees_get_comments (RtWorktrees *worktrees, const char *path, GError **error)
{
  RtComments *self = g_hash_table_lookup (worktrees->comments, path);
  g_autofree char *file = rt_record_dup_path (path, "comments.json");
  g_autoptr (JsonObject) stored = self == NULL ? rt_store_load (file, FORMAT, error) : NULL;
  JsonArray *drafts = rt_json_array (stored, "drafts");

  if (stored == NULL)
    return self;
  self = g_object_new (RT_TYPE_COMMENTS, NULL);
  self->worktrees = worktrees;
  self->path = g_strdup (path);
  self->file = g_steal_pointer (&file);
  self->drafts = drafts != NULL ? json_array_ref (drafts) : json_array_new ();
  g_hash_table_insert (worktrees->comments, g_strdup (path), self);
  return self;
}

/* Takes `drafts`. */
static void
set_drafts (RtComments *self, JsonArray *drafts)
{
  json_array_unref (self->drafts);
  self->drafts = drafts;
  g_signal_emit_by_name (self, "changed");
}

/* The object stays, since a review of that worktree may still be on screen. */
void
rt_worktrees_forget_comments (RtWorktrees *worktrees, const char *path)
{
  RtComments *self = g_hash_table_lookup (worktrees->comments, path);

  if (self != NULL)
    set_drafts (self, json_array_new ());
}

JsonArray *
rt_comments_get_drafts (RtComments *self)
{
  return self->drafts;
}

static gboolean
replace_drafts (RtComments *self, JsonArray *drafts, GError **error)
{
  g_autoptr (JsonObject) stored = rt_json_build ("drafts", rt_json_take_array (drafts), NULL);

  if (!rt_file_make_parents (self->file, error)
      || !rt_store_save (self->file, FORMAT, stored, error))
    return FALSE;
  set_drafts (self, json_array_ref (drafts));
  return TRUE;
}

/* A copy of the drafts, with `replacement` or nothing in place of number `index`. */
static JsonArray *
splice (RtComments *self, guint index, JsonObject *replacement)
{
  JsonArray *drafts = json_array_new ();

  for (guint i = 0; i <= rt_json_length (self->drafts); i++)
    {
      JsonObject *draft = i == index ? replacement : rt_json_object_at (self->drafts, i);

      if (draft != NULL)
        json_array_add_object_element (drafts, json_object_ref (draft));
    }
  return drafts;
}

static gboolean
check_text (const char *text, GError **error)
{
  if (rt_text_is_blank (text))
    return rt_fail (error, RT_ERROR_USAGE, _ ("The comment is empty"));
  return strlen (text) <= RT_COMMENT_MAX_BYTES
         || rt_fail (error, RT_ERROR_USAGE, _ ("A comment can have %d KiB at most"),
                     RT_COMMENT_MAX_BYTES >> 10);
}

JsonObject *
rt_comments_add (RtComments *self, const char *file, guint line, gboolean old, const char *excerpt,
                 const char *text, GError **error)
{
  g_autofree char *id = rt_text_random_hex (8);
  g_autoptr (JsonObject) draft =
      rt_json_build ("id", rt_json_of_string (id), "file", rt_json_of_string (file), "line",
                     rt_json_of_int (line), "old", rt_json_of_bool (old), "excerpt",
                     rt_json_of_string (excerpt), "text", rt_json_of_string (text), NULL);

  return check_text (text, error)
                 && replace_drafts (self, splice (self, rt_json_length (self->drafts), draft),
                                    error)
             ? draft
             : NULL;
}

static gboolean
find_draft (RtComments *self, const char *prefix, guint *index, GError **error)
{
  guint matches = 0;

  for (guint i = 0; *prefix != '\0' && i < rt_json_length (self->drafts); i++)
    if (g_str_has_prefix (rt_json_string (rt_json_object_at (self->drafts, i), "id") ?: "", prefix))
      {
        *index = i;
        matches++;
      }
  return matches == 1
         || rt_fail (error, RT_ERROR_NOT_FOUND,
                     matches == 0 ? _ ("There is no draft comment “%s”")
                                  : _ ("Several draft comments start with “%s”"),
                     prefix);
}

gboolean
rt_comments_edit (RtComments *self, const char *id, const char *text, GError **error)
{
  g_autoptr (JsonObject) edited = NULL;
  guint index = 0;

  if (!find_draft (self, id, &index, error))
    return FALSE;
  if (!rt_text_is_blank (text))
    {
      if (!check_text (text, error))
        return FALSE;
      edited = rt_json_copy (rt_json_object_at (self->drafts, index));
      json_object_set_string_member (edited, "text", text);
    }
  return replace_drafts (self, splice (self, index, edited), error);
}

static char *
compose (JsonArray *drafts)
{
  GString *text = g_string_new (
      "Address these review comments\n\nEach is about the last line of the diff that it quotes.\n");

  for (guint i = 0; i < rt_json_length (drafts); i++)
    {
      JsonObject *draft = rt_json_object_at (drafts, i);
      g_autofree char *file = rt_text_reveal_line (rt_json_string (draft, "file"));
      g_auto (GStrv) lines = g_strsplit (rt_json_string (draft, "excerpt") ?: "", "\n", -1);

      g_string_append_printf (text, "\n`%s`, line %u%s:\n\n", file,
                              (guint) rt_json_int (draft, "line"),
                              rt_json_bool (draft, "old") ? " of the old version" : "");

      /* Indented, since the code may hold a fence of its own. */
      for (guint j = 0; lines[j] != NULL; j++)
        g_string_append_printf (text, "%s%s\n", *lines[j] != '\0' ? "    " : "", lines[j]);
      g_string_append_printf (text, "%s\n", rt_json_string (draft, "text") ?: "");
    }
  return g_string_free (text, FALSE);
}

static gboolean
holds (JsonArray *drafts, JsonObject *draft)
{
  for (guint i = 0; i < rt_json_length (drafts); i++)
    if (rt_json_object_at (drafts, i) == draft)
      return TRUE;
  return FALSE;
}

/* Drafts that were written or edited meanwhile stay. */
static void
drop_sent (RtComments *self)
{
  JsonArray *left = json_array_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < rt_json_length (self->drafts); i++)
    if (!holds (self->sending, rt_json_object_at (self->drafts, i)))
      json_array_add_element (left, json_array_dup_element (self->drafts, i));
  if (!replace_drafts (self, left, &error))
    rt_problem_report (_ ("Your comments were sent, but are still listed as drafts: %s"),
                       error->message);
}

static void
told_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  RtComments *self = g_task_get_source_object (task);
  GError *error = NULL;
  RtAgent *agent = rt_worktrees_tell_finish (result, &error);

  if (agent != NULL)
    drop_sent (self);
  g_clear_pointer (&self->sending, json_array_unref);
  rt_task_return_pointer (task, agent, g_object_unref, error);
}

void
rt_comments_send_async (RtComments *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);
  g_autofree char *text = compose (self->drafts);
  RtMessage message = { text };

  if (self->sending != NULL || rt_json_length (self->drafts) == 0)
    {
      g_task_return_new_error (task, RT_ERROR, RT_ERROR_REFUSED,
                               _ ("There are no draft comments to send"));
      return;
    }
  self->sending = json_array_ref (self->drafts);
  rt_worktrees_tell_async (self->worktrees, self->path, &message, told_cb, g_steal_pointer (&task));
}

RtAgent *
rt_comments_send_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
rt_comments_finalize (GObject *object)
{
  RtComments *self = RT_COMMENTS (object);

  g_free (self->path);
  g_free (self->file);
  json_array_unref (self->drafts);
  G_OBJECT_CLASS (rt_comments_parent_class)->finalize (object);
}

static void
rt_comments_class_init (RtCommentsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_comments_finalize;
  rt_signal_new ("changed", RT_TYPE_COMMENTS, G_TYPE_NONE);
}

static void
rt_comments_init (RtComments *self)
{
}
