#pragma once

#include "projects/projects.h"

#include <gtk/gtk.h>

/* Shows what `folder`'s Claude settings would do, and trusts exactly that if the owner agrees.
 * It completes with TRUE once nothing there is untrusted, and as cancelled if the owner declines.
 * `parent`, any widget in a window, is the source object. */
void rt_trust_ask_async (GtkWidget *parent, RtProjects *projects, const char *folder,
                         GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_trust_ask_finish (GAsyncResult *result, GError **error);
