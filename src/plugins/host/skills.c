/* The switches of single skills. A plugin's record lists those that are off in "skillsOff". */
#include "base/error.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

gboolean
rt_plugin_is_skill_on (RtPlugin *self, const char *skill)
{
  return !rt_json_bool (rt_json_object (rt_plugin_get_record (self), "skillsOff"), skill);
}

gboolean
rt_plugin_set_skill_on (RtPlugin *self, const char *skill, gboolean on, GError **error)
{
  if (rt_manifest_find_extra (self->manifest, RT_EXTRA_SKILL, skill) == NULL)
    return rt_fail (error, RT_ERROR_NOT_FOUND,
                    _ ("%s has no skill “%s”. “ratchet plugin show %s” lists its skills."),
                    self->name, skill, self->name);
  if (!rt_plugin_save_entry (self, "skillsOff", skill, on ? NULL : rt_json_of_bool (TRUE), error))
    return FALSE;
  rt_plugin_commit (self);
  return TRUE;
}

GStrv
rt_plugin_dup_skills_off (RtPlugin *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->manifest->extras->len; i++)
    {
      const RtExtra *extra = self->manifest->extras->pdata[i];

      if (extra->kind == RT_EXTRA_SKILL && !rt_plugin_is_skill_on (self, extra->name))
        g_strv_builder_add (names, extra->name);
    }
  return g_strv_builder_end (names);
}
