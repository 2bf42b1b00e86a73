/* A setting that a plugin declares, and text that uses settings. */
#pragma once

#include "base/json.h"

#define RT_SETTING_MAX_BYTES 16384

typedef enum
{
  RT_SETTING_STRING,
  RT_SETTING_NUMBER,
  RT_SETTING_BOOLEAN,
} RtSettingType;

/* Values travel as text: a number in C's notation, a boolean as "true" or "false". */
typedef struct
{
  char *key;
  char *label; /* One revealed line. */
  RtSettingType type;
  char *default_value; /* NULL for none. */
  double min;          /* -INFINITY and INFINITY where there is no limit. */
  double max;
  gboolean sensitive;
  gboolean required;
  gboolean for_servers; /* Without it, only the servers that need it are lost. */
  gboolean is_json;     /* Its text must be a JSON object. */
} RtPluginSetting;

RtPluginSetting *rt_plugin_setting_new (const char *key, const char *label, RtSettingType type);
void rt_plugin_setting_free (RtPluginSetting *self);

/* What the owner typed as a value, or NULL if it breaks the setting's type or limits. */
char *rt_plugin_setting_parse (const RtPluginSetting *self, const char *text, GError **error);

char *rt_setting_format_number (double number);

/* A JSON string, number or boolean as a value, else NULL; and the way back. */
char *rt_setting_value_from_json (JsonNode *node);
JsonNode *rt_setting_value_to_json (RtSettingType type, const char *value);

/* Replaces each ${settings.KEY} from `values`, which maps keys to text. An unknown key fails with
 * "unknown setting KEY". Filling in more than 1 MiB fails too. */
char *rt_values_expand (const char *text, GHashTable *values, GError **error);
GStrv rt_values_expand_words (const char *const *words, GHashTable *values, GError **error);

/* The same for variables, each of which is text or {"if", "then", "else"}. `env` may be NULL. */
JsonObject *rt_values_expand_env (JsonObject *env, GHashTable *values, GError **error);
