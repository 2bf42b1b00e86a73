/* The settings that `ratchet config` knows. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  const char *default_value;
  gboolean (*check) (const char *value, GError **error); /* Optional. */
  gboolean secret;                                       /* Only the owner may read it. */
} RtSettingKey;

/* Ends with a NULL name. */
extern const RtSettingKey rt_setting_keys[];

const RtSettingKey *rt_setting_key_find (const char *name, GError **error);

/* Takes "on" and "off". */
gboolean rt_setting_check_switch (const char *value, GError **error);
