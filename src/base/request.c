#include "base/request.h"

#include "base/bytes.h"

#include <glib/gi18n.h>

GPtrArray *
rt_request_take_images (JsonObject *args)
{
  JsonArray *encoded = rt_json_array (args, "images");
  GPtrArray *images = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < rt_json_length (encoded); i++)
    {
      gsize size;
      guchar *data = g_base64_decode (rt_json_string_at (encoded, i) ?: "", &size);

      g_ptr_array_add (images, rt_bytes_new_take (data, size));
    }
  if (encoded != NULL)
    json_object_remove_member (args, "images");
  return images;
}

RtRequest *
rt_request_parse (const char *line)
{
  RtRequest *self = g_new0 (RtRequest, 1);

  self->size = strlen (line);
  self->json = rt_json_parse_request (line, (gssize) self->size, &self->error);
  self->images = rt_request_take_images (rt_json_object (self->json, "args"));
  if (self->error != NULL)
    g_prefix_error (&self->error, _ ("Cannot read the request: "));
  return self;
}

void
rt_request_free (RtRequest *self)
{
  g_clear_pointer (&self->json, json_object_unref);
  g_clear_error (&self->error);
  g_ptr_array_unref (self->images);
  g_free (self);
}
