/* A plugin's sign-ins, each kept as one of its secrets. */
#pragma once

#include "plugins/plugin.h"

gboolean rt_extra_can_sign_in (const RtExtra *extra);
gboolean rt_secret_is_grant (const char *key);

/* Whether a grant is stored, be it unread. */
gboolean rt_grant_is_stored (RtPlugin *plugin, const char *server);

/* A new copy of the stored grant, or NULL. A plugin reads its secrets once it is on. */
JsonObject *rt_grant_dup_stored (RtPlugin *plugin, const char *server);

/* The same, if it is for the address that the server has now. An update may have changed that. */
JsonObject *rt_grant_dup_fitting (RtPlugin *plugin, const RtExtra *server);

/* NULL deletes it. It finishes with rt_plugin_store_secret_finish(). */
void rt_grant_store_async (RtPlugin *plugin, const char *server, JsonObject *grant,
                           GAsyncReadyCallback callback, gpointer user_data);

/* One renewal or Disconnect at a time works on a grant, or it could miss the other's tokens. A hold
 * outlasts the plugin's parts. The plugin's "changed" announces its end. */
void rt_grant_hold (RtPlugin *plugin, const char *server);
void rt_grant_release (RtPlugin *plugin, const char *server);
gboolean rt_grant_is_held (RtPlugin *plugin, const char *server);
gboolean rt_grant_any_held (RtPlugin *plugin);
