#include "ui/about.h"

#include <adwaita.h>
#include <glib/gi18n.h>

void
rt_about_present (GtkWindow *parent)
{
  adw_show_about_window (parent, "application-name", "ratchet", "application-icon", APP_ID,
                         "version", PACKAGE_VERSION, "license-type", GTK_LICENSE_MIT_X11,
                         "comments", _ ("Run many Claude Code agents side by side"), NULL);
}
