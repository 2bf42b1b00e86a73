#include "agents/message.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "claude/protocol.h"

#include <glib/gi18n.h>

/* The formats that the Messages API takes. */
static const char *
find_image_format (GBytes *image)
{
  static const struct
  {
    const char *format;
    gsize offset;
    const char *magic;
  } formats[] = { { "png", 0, "\x89PNG" },
                  { "jpeg", 0, "\xFF\xD8\xFF" },
                  { "gif", 0, "GIF8" },
                  { "webp", 8, "WEBP" } };
  gsize size;
  const char *data = g_bytes_get_data (image, &size);

  for (guint i = 0; size >= 12 && i < G_N_ELEMENTS (formats); i++)
    if (memcmp (data + formats[i].offset, formats[i].magic, strlen (formats[i].magic)) == 0)
      return formats[i].format;
  return NULL;
}

gboolean
rt_image_check (GBytes *image, GError **error)
{
  if (find_image_format (image) == NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("An image must be a PNG, JPEG, GIF or WebP file"));
  if (g_bytes_get_size (image) > RT_IMAGE_MAX_BYTES)
    return rt_fail (error, RT_ERROR_USAGE, _ ("An image can be at most %d MiB"),
                    RT_IMAGE_MAX_BYTES >> 20);
  return TRUE;
}

static guint
count_images (const RtMessage *self)
{
  return self->images != NULL ? self->images->len : 0;
}

gboolean
rt_message_check (const RtMessage *self, GError **error)
{
  gsize image_bytes = 0;

  if (rt_text_is_blank (self->text) && count_images (self) == 0)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("The prompt is empty. Say what the agent should do."));
  if (self->text != NULL && strlen (self->text) > RT_MESSAGE_MAX_BYTES)
    return rt_fail (
        error, RT_ERROR_USAGE,
        _ ("The prompt is longer than %d MiB. Put the text in a file, and name the file."),
        RT_MESSAGE_MAX_BYTES >> 20);
  if (count_images (self) > RT_MESSAGE_MAX_IMAGES)
    return rt_fail (error, RT_ERROR_USAGE, _ ("A message can have at most %d images"),
                    RT_MESSAGE_MAX_IMAGES);
  for (guint i = 0; i < count_images (self); i++)
    {
      if (!rt_image_check (self->images->pdata[i], error))
        return FALSE;
      image_bytes += g_bytes_get_size (self->images->pdata[i]);
    }
  return image_bytes <= RT_MESSAGE_MAX_IMAGE_BYTES
         || rt_fail (error, RT_ERROR_USAGE, _ ("A message’s images can be at most %d MiB in all"),
                     RT_MESSAGE_MAX_IMAGE_BYTES >> 20);
}

JsonObject *
rt_message_store (const RtMessage *self, const char *folder, GError **error)
{
  g_autofree char *uuid = g_uuid_string_random ();
  g_autoptr (JsonArray) images = json_array_new ();

  for (guint i = 0; i < count_images (self); i++)
    {
      GBytes *image = self->images->pdata[i];
      g_autofree char *file = g_strdup_printf ("%s-%u.%s", uuid, i + 1, find_image_format (image));
      g_autofree char *path = g_build_filename (folder, file, NULL);
      g_autofree char *type = g_strconcat ("image/", find_image_format (image), NULL);

      if (!rt_file_write (path, g_bytes_get_data (image, NULL), (gssize) g_bytes_get_size (image),
                          error))
        return NULL;
      json_array_add_object_element (
          images,
          rt_json_build ("file", rt_json_of_string (file), "type", rt_json_of_string (type), NULL));
    }
  return rt_json_build ("uuid", rt_json_of_string (uuid), "text",
                        rt_json_of_string (self->text != NULL ? self->text : ""), "images",
                        count_images (self) > 0 ? rt_json_of_array (images) : NULL, "plugin",
                        self->plugin != NULL ? rt_json_of_string (self->plugin) : NULL, NULL);
}

typedef struct
{
  char *text;
  GPtrArray *images;
  char *plugin;
  char *folder;
} Storing;

static void
storing_free (gpointer data)
{
  Storing *storing = data;

  g_free (storing->text);
  g_clear_pointer (&storing->images, g_ptr_array_unref);
  g_free (storing->plugin);
  g_free (storing->folder);
  g_free (storing);
}

static void
store_thread (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  Storing *storing = g_task_get_task_data (task);
  RtMessage message = { storing->text, storing->images, storing->plugin };
  GError *error = NULL;
  JsonObject *said = rt_message_store (&message, storing->folder, &error);

  rt_task_return_pointer (
      task, said != NULL ? rt_bytes_take_line (rt_protocol_record ("said", said)) : NULL,
      (GDestroyNotify) g_bytes_unref, error);
}

void
rt_message_store_async (const RtMessage *self, const char *folder, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  static GThreadPool *worker;
  GTask *task = g_task_new (NULL, NULL, callback, user_data);
  Storing storing = { g_strdup (self->text),
                      self->images != NULL ? g_ptr_array_ref (self->images) : NULL,
                      g_strdup (self->plugin), g_strdup (folder) };

  g_task_set_task_data (task, g_memdup2 (&storing, sizeof storing), storing_free);

  /* One at a time, or a short message would overtake a long one. */
  if (worker == NULL)
    worker = g_thread_pool_new (store_thread, NULL, 1, FALSE, NULL);
  g_thread_pool_push (worker, task, NULL);
}

GBytes *
rt_message_store_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
