#include "base/sandbox.h"
#include "desktop/background.h"
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

static void
show_login (RtSwitchRow *row, RtSettings *settings)
{
  rt_switch_row_show (row, rt_background_starts_at_login (settings, rt_sandbox_is_active ()));
}

static void
requested_cb (GObject *settings, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) row = user_data;
  g_autoptr (GError) error = NULL;
  gboolean granted = rt_background_request_finish (result, &error);

  if (gtk_widget_get_root (row) == NULL)
    return;
  if (!granted)
    rt_show_error (row, _ ("Cannot Change Start at Login"), error);
  show_login (RT_SWITCH_ROW (row), RT_SETTINGS (settings));
}

static void
toggled_cb (RtSwitchRow *row, RtSettings *settings)
{
  rt_background_request_async (settings, rt_sandbox_is_active (), rt_switch_row_get_active (row),
                               requested_cb, g_object_ref (row));
}

GtkWidget *
rt_desktop_section_new (RtEngine *engine)
{
  GtkWidget *section = rt_settings_build ("desktop", engine);
  RtSwitchRow *login = rt_settings_get_part (section, "login");

  /* The desktop's own settings can change it too. */
  g_signal_connect (login, "map", G_CALLBACK (show_login), rt_engine_get_settings (engine));
  g_signal_connect (login, "toggled", G_CALLBACK (toggled_cb), rt_engine_get_settings (engine));
  return section;
}
