#include "transcript/draft.h"

#include "agents/message.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/problems.h"
#include "base/store.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define FORMAT 1

struct _RtDraft
{
  char *folder;
  gboolean has_folder;
  char *path; /* NULL if the stored draft cannot be read, and so must stay as it is. */
  char *text;
  GPtrArray *images; /* Names of files in `folder`. */
};

typedef struct
{
  RtDraft *draft;
  RtImageLoader loader;
  char name[32];
} Attachment;

static GHashTable *drafts;

static RtDraft *
load (const char *key)
{
  RtDraft *self = g_new0 (RtDraft, 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) stored = NULL;
  g_auto (GStrv) names = NULL;

  self->folder = rt_home_path ("drafts", key, NULL);
  self->path = g_build_filename (self->folder, "draft.json", NULL);
  stored = rt_store_load (self->path, FORMAT, &error);
  if (stored == NULL)
    {
      rt_problem_report ("%s", error->message);
      g_clear_pointer (&self->path, g_free);
    }
  self->text = g_strdup (rt_json_string (stored, "text"));
  self->images = g_ptr_array_new_with_free_func (g_free);
  names = rt_json_dup_strv (rt_json_array (stored, "images"));
  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (self->images, g_path_get_basename (names[i]));
  return self;
}

RtDraft *
rt_draft_get (const char *key)
{
  if (drafts == NULL)
    drafts = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (drafts, key))
    g_hash_table_insert (drafts, g_strdup (key), load (key));
  return g_hash_table_lookup (drafts, key);
}

static void
save (RtDraft *self)
{
  JsonArray *names = json_array_new ();
  g_autoptr (JsonObject) stored = NULL;

  for (guint i = 0; i < self->images->len; i++)
    json_array_add_string_element (names, self->images->pdata[i]);
  stored = rt_json_build ("text", rt_json_of_string (self->text), "images",
                          rt_json_take_array (names), NULL);
  if (!self->has_folder)
    self->has_folder = rt_file_make_folder (self->folder, NULL);
  if (self->path != NULL)
    rt_store_save_later (self->path, FORMAT, stored);
}

const char *
rt_draft_get_text (RtDraft *self)
{
  return self->text != NULL ? self->text : "";
}

void
rt_draft_set_text (RtDraft *self, const char *text)
{
  if (rt_text_set (&self->text, *text != '\0' ? text : NULL))
    save (self);
}

GStrv
rt_draft_dup_image_paths (RtDraft *self)
{
  GStrv paths = g_new0 (char *, self->images->len + 1);

  for (guint i = 0; i < self->images->len; i++)
    paths[i] = g_build_filename (self->folder, self->images->pdata[i], NULL);
  return paths;
}

GPtrArray *
rt_draft_read_images (RtDraft *self, GError **error)
{
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_auto (GStrv) paths = rt_draft_dup_image_paths (self);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      /* Mapped, so that the reading falls to the worker that stores the message. */
      g_autoptr (GMappedFile) file = g_mapped_file_new (paths[i], FALSE, error);

      if (file == NULL)
        return NULL;
      g_ptr_array_add (images, g_mapped_file_get_bytes (file));
    }
  return g_steal_pointer (&images);
}

static void
attach_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Attachment *attachment = data;
  GError *error = NULL;
  g_autoptr (GBytes) image = attachment->loader (source, &error);
  g_autofree char *path = g_build_filename (attachment->draft->folder, attachment->name, NULL);

  if (image != NULL && rt_image_check (image, &error) && rt_file_make_parents (path, &error)
      && rt_file_write (path, g_bytes_get_data (image, NULL), (gssize) g_bytes_get_size (image),
                        &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
rt_draft_attach_async (RtDraft *self, RtImageLoader loader, gpointer source,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, user_data);
  g_autofree char *random = rt_text_random_hex (16);
  Attachment attachment = { self, loader };

  g_snprintf (attachment.name, sizeof attachment.name, "image-%s", random);
  g_task_set_task_data (task, g_memdup2 (&attachment, sizeof attachment), g_free);
  if (self->images->len < RT_MESSAGE_MAX_IMAGES)
    g_task_run_in_thread (task, attach_thread);
  else
    g_task_return_new_error (task, RT_ERROR, RT_ERROR_USAGE,
                             _ ("A message can have at most %d images"), RT_MESSAGE_MAX_IMAGES);
}

gboolean
rt_draft_attach_finish (GAsyncResult *result, GError **error)
{
  Attachment *attachment = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;
  g_ptr_array_add (attachment->draft->images, g_strdup (attachment->name));
  save (attachment->draft);
  return TRUE;
}

void
rt_draft_remove_image (RtDraft *self, guint index)
{
  g_autofree char *path = g_build_filename (self->folder, self->images->pdata[index], NULL);

  g_ptr_array_remove_index (self->images, index);
  save (self);
  g_unlink (path);
}

void
rt_draft_remove_sent (RtDraft *self, const char *text, const char *const *image_paths)
{
  g_auto (GStrv) paths = rt_draft_dup_image_paths (self);

  if (g_str_has_prefix (rt_draft_get_text (self), text))
    rt_draft_set_text (self, rt_draft_get_text (self) + strlen (text));
  for (guint i = self->images->len; i-- > 0;)
    if (g_strv_contains (image_paths, paths[i]))
      rt_draft_remove_image (self, i);
}

void
rt_draft_clear (RtDraft *self)
{
  rt_draft_set_text (self, "");
  while (self->images->len > 0)
    rt_draft_remove_image (self, 0);
}
