/* The Settings page. */
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"

#include <glib/gi18n.h>

static const RtSectionFunc sections[] = {
  rt_claude_section_new, rt_projects_section_new,     rt_notifications_section_new,
  rt_phone_section_new,  rt_phone_alerts_section_new, rt_desktop_section_new,
};

typedef struct
{
  RtEngine *engine;
  guint next;
} Filling;

/* One a frame, since building and laying out all of them would hold up the main loop. */
static gboolean
add_section_cb (GtkWidget *page, GdkFrameClock *clock, gpointer user_data)
{
  Filling *filling = user_data;

  adw_preferences_page_add (rt_settings_get_part (page, "sections"),
                            ADW_PREFERENCES_GROUP (sections[filling->next++](filling->engine)));
  return filling->next < G_N_ELEMENTS (sections);
}

static GtkWidget *
create (RtEngine *engine)
{
  GtkWidget *page = rt_settings_build ("page", engine);

  gtk_widget_add_tick_callback (page, add_section_cb,
                                g_memdup2 (&(Filling){ engine }, sizeof (Filling)), g_free);
  return page;
}

const RtPage rt_settings_page = {
  .id = "settings",
  .title = N_ ("Settings"),
  .icon = "emblem-system-symbolic",
  .create = create,
};
