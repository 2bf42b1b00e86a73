/* Something said to an agent. */
#pragma once

#include "base/json.h"

#include <gio/gio.h>

#define RT_MESSAGE_MAX_BYTES (8 << 20)
#define RT_MESSAGE_MAX_IMAGES 20
#define RT_IMAGE_MAX_BYTES (10 << 20)
#define RT_MESSAGE_MAX_IMAGE_BYTES (40 << 20) /* All of them, so that it fits RT_CHANNEL_LIMIT. */

typedef struct
{
  const char *text;
  GPtrArray *images;  /* GBytes of PNG, JPEG, GIF or WebP files. Optional. */
  const char *plugin; /* Who wrote it, if not the owner. It then cannot use @file or /command. */
} RtMessage;

gboolean rt_message_check (const RtMessage *self, GError **error);
gboolean rt_image_check (GBytes *image, GError **error);

/* Saves the images under `folder`, and gives the fields of a `said` record. */
JsonObject *rt_message_store (const RtMessage *self, const char *folder, GError **error);

/* The same on a worker thread. It gives the whole record, as a line. */
void rt_message_store_async (const RtMessage *self, const char *folder,
                             GAsyncReadyCallback callback, gpointer user_data);
GBytes *rt_message_store_finish (GAsyncResult *result, GError **error);
