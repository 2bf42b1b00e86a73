/* A message that the owner has begun and not sent. Each change is stored, under drafts/KEY. */
#pragma once

#include <gio/gio.h>

typedef struct _RtDraft RtDraft;

/* Gives the bytes of an image, on a worker thread. */
typedef GBytes *(*RtImageLoader) (gpointer source, GError **error);

/* `key` is an agent's id, or a name such as "new-task". A draft lives as long as the program. */
RtDraft *rt_draft_get (const char *key);

const char *rt_draft_get_text (RtDraft *self);
void rt_draft_set_text (RtDraft *self, const char *text);

/* The files that hold its images. */
GStrv rt_draft_dup_image_paths (RtDraft *self);

/* Their GBytes, for an RtMessage. */
GPtrArray *rt_draft_read_images (RtDraft *self, GError **error);

/* Loads, checks and stores an image. `source` is a GObject. */
void rt_draft_attach_async (RtDraft *self, RtImageLoader loader, gpointer source,
                            GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_draft_attach_finish (GAsyncResult *result, GError **error);

void rt_draft_remove_image (RtDraft *self, guint index);
void rt_draft_clear (RtDraft *self);

/* Keeps only what was added while a message was on its way. */
void rt_draft_remove_sent (RtDraft *self, const char *text, const char *const *image_paths);
