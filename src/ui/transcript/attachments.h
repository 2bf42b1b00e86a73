/* The images of a draft, as a row of thumbnails, and the ways to add one. */
#pragma once

#include "transcript/draft.h"

#include <adwaita.h>

#define RT_TYPE_ATTACHMENTS (rt_attachments_get_type ())
G_DECLARE_FINAL_TYPE (RtAttachments, rt_attachments, RT, ATTACHMENTS, AdwBin)

/* Signals: changed (); failed (const char *message). */

/* Also after the draft has changed behind its back. `draft` may be NULL. */
void rt_attachments_show (RtAttachments *self, RtDraft *draft);

/* Whether an image is still on its way. */
gboolean rt_attachments_is_busy (RtAttachments *self);

void rt_attachments_pick (RtAttachments *self);

/* Takes what is dropped on `area`. */
void rt_attachments_accept_drops (RtAttachments *self, GtkWidget *area);

/* Returns FALSE, and does nothing, if the clipboard is better pasted as text. */
gboolean rt_attachments_paste (RtAttachments *self);
