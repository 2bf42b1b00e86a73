/* The part that hands a plugin's tokens to its servers, and renews them. */
#pragma once

#include "plugins/parts/part.h"

G_DECLARE_FINAL_TYPE (RtTokensPart, rt_tokens_part, RT, TOKENS_PART, RtPart)

gboolean rt_extra_can_sign_in (const RtExtra *extra);

/* Whether a grant is stored, be it unread. */
gboolean rt_tokens_are_stored (RtPlugin *plugin, const char *server);

/* A new copy of the stored grant, or NULL. A plugin reads its secrets once it is on. */
JsonObject *rt_tokens_dup_grant (RtPlugin *plugin, const char *server);

/* The same, if it is for the address that the server has now. An update may have changed that. */
JsonObject *rt_tokens_dup_fitting_grant (RtPlugin *plugin, const RtExtra *server);

/* NULL deletes it. It finishes with rt_plugin_set_setting_finish(). */
void rt_tokens_store_async (RtPlugin *plugin, const char *server, JsonObject *grant,
                            GAsyncReadyCallback callback, gpointer user_data);

/* The GCancellables of the Connects under way, by server. The part cancels them when it stops. */
GHashTable *rt_tokens_part_get_connecting (RtTokensPart *self);
