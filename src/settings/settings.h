/* settings.json: ratchet's own settings under "config", and a section for each domain that keeps
 * the owner's choices there. */
#pragma once

#include "base/json.h"

#define RT_TYPE_SETTINGS (rt_settings_get_type ())
G_DECLARE_FINAL_TYPE (RtSettings, rt_settings, RT, SETTINGS, GObject)

/* Signal: changed (const char *key), for a key of "config". */
RtSettings *rt_settings_new (const char *path, GError **error);

/* A setting's value, else its default, which may be NULL. */
const char *rt_settings_get (RtSettings *self, const char *key);

/* Checks and saves a value; NULL or "" brings back the default. On failure nothing changes. */
gboolean rt_settings_set (RtSettings *self, const char *key, const char *value, GError **error);

/* NULL if there is none. To change it, set a changed copy. */
JsonObject *rt_settings_get_section (RtSettings *self, const char *name);

/* Saves a section. On failure nothing changes. */
gboolean rt_settings_set_section (RtSettings *self, const char *name, JsonObject *section,
                                  GError **error);

/* The same for bookkeeping: it holds at once, and is saved in the background. */
void rt_settings_set_section_later (RtSettings *self, const char *name, JsonObject *section);
