/* Running with no window, and starting at login. In a Flatpak both are the Background portal's to
 * grant, which is what `portal` selects. */
#pragma once

#include "settings/settings.h"

gboolean rt_background_starts_at_login (RtSettings *settings, gboolean portal);

/* Asks to run with no window, and sets whether to start at login. The portal may ask the owner
 * first; a no is RT_ERROR_REFUSED. */
void rt_background_request_async (RtSettings *settings, gboolean portal, gboolean at_login,
                                  GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_background_request_finish (GAsyncResult *result, GError **error);
