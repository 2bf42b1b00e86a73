#include "settings/keys.h"

#include "base/error.h"
#include "base/text.h"
#include "claude/protocol.h"
#include "process/environment.h"
#include "settings/hours.h"
#include "settings/topic.h"

#include <glib/gi18n.h>

static gboolean
check_program (const char *value, GError **error)
{
  g_autofree char *path = NULL;

  if (strchr (value, '/') != NULL && *value != '/' && *value != '~')
    return rt_fail (error, RT_ERROR_USAGE, _ ("Give the full path of %s"), value);
  path = rt_environment_find_program (value);
  return path != NULL
         || rt_fail (error, RT_ERROR_USAGE, _ ("%s is not a program on this PC"), value);
}

gboolean
rt_setting_check_switch (const char *value, GError **error)
{
  return g_str_equal (value, "on") || g_str_equal (value, "off")
         || rt_fail (error, RT_ERROR_USAGE, _ ("This setting is either on or off"));
}

static gboolean
check_hours (const char *value, GError **error)
{
  RtHours hours;

  return g_str_equal (value, "off") || rt_hours_parse (value, &hours, error);
}

static gboolean
check_topic (const char *value, GError **error)
{
  g_autoptr (RtTopic) topic = rt_topic_parse (value, error);

  return topic != NULL;
}

const RtSettingKey rt_setting_keys[] = {
  { "claude.program", NULL, check_program },
  { "claude.model", NULL, NULL },
  { "claude.mode", "default", rt_protocol_check_mode },
  { "open.terminal", NULL, NULL },
  { "open.editor", NULL, NULL },
  { "notify.questions", "on", rt_setting_check_switch },
  { "notify.permissions", "on", rt_setting_check_switch },
  { "notify.finished", "on", rt_setting_check_switch },
  { "notify.failed", "on", rt_setting_check_switch },
  { "notify.plugin-asks", "on", rt_setting_check_switch },
  { "notify.plugin-alerts", "on", rt_setting_check_switch },
  { "notify.quiet-hours", "off", check_hours },
  { "alerts.ntfy", NULL, check_topic, TRUE },
  { "window.keep-running", "on", rt_setting_check_switch },
  { NULL },
};

const RtSettingKey *
rt_setting_key_find (const char *name, GError **error)
{
  g_autoptr (GString) known = NULL;

  for (const RtSettingKey *key = rt_setting_keys; key->name != NULL; key++)
    if (g_strcmp0 (key->name, name) == 0)
      return key;
  known = g_string_new (NULL);
  for (const RtSettingKey *key = rt_setting_keys; key->name != NULL; key++)
    rt_text_append_item (known, ", ", key->name);
  rt_fail (error, RT_ERROR_USAGE, _ ("There is no setting “%s”. The settings are: %s."),
           name != NULL ? name : "", known->str);
  return NULL;
}
