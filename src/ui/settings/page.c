/* The Settings page. */
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"

#include <glib/gi18n.h>

static const RtSectionFunc sections[] = {
  rt_claude_section_new, rt_projects_section_new,     rt_notifications_section_new,
  rt_phone_section_new,  rt_phone_alerts_section_new, rt_desktop_section_new,
};

static GtkWidget *
create (RtEngine *engine)
{
  GtkWidget *page = rt_settings_build ("page", engine);

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    adw_preferences_page_add (rt_settings_get_part (page, "sections"),
                              ADW_PREFERENCES_GROUP (sections[i](engine)));
  return page;
}

const RtPage rt_settings_page = {
  .id = "settings",
  .title = N_ ("Settings"),
  .icon = "emblem-system-symbolic",
  .create = create,
};
