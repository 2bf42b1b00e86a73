#include "phone/phone.h"
#include "settings/topic.h"
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"

static void
show (GtkWidget *section, RtPhoneAlerts *alerts)
{
  RtSettings *settings = g_object_get_data (G_OBJECT (section), "settings");
  gboolean on = rt_settings_get (settings, RT_NTFY_KEY) != NULL;
  g_autofree char *status = rt_phone_alerts_dup_status_line (alerts);

  adw_action_row_set_subtitle (rt_settings_get_part (section, "last"), status);
  gtk_widget_set_visible (rt_settings_get_part (section, "last"), on);
  gtk_widget_set_visible (rt_settings_get_part (section, "offer"), !on);
}

/* The row shows how it went. */
static void
tested_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) button = user_data;

  rt_phone_alerts_test_finish (result, NULL);
  gtk_widget_set_sensitive (button, TRUE);
}

static void
test_cb (GtkWidget *button, RtPhoneAlerts *alerts)
{
  gtk_widget_set_sensitive (button, FALSE);
  rt_phone_alerts_test_async (alerts, tested_cb, g_object_ref (button));
}

static void
suggest_cb (GtkWidget *button, RtSettings *settings)
{
  g_autofree char *url = rt_topic_suggest ();

  rt_settings_save (button, settings, RT_NTFY_KEY, url);
}

GtkWidget *
rt_phone_alerts_section_new (RtEngine *engine)
{
  GtkWidget *section = rt_settings_build ("phone-alerts", engine);
  RtPhoneAlerts *alerts = rt_phone_get_alerts (rt_phone_for (engine));
  RtSettings *settings = rt_engine_get_settings (engine);

  g_object_set_data (G_OBJECT (section), "settings", settings);
  show (section, alerts);
  g_signal_connect_object (alerts, "changed", G_CALLBACK (show), section, G_CONNECT_SWAPPED);
  g_signal_connect (rt_settings_get_part (section, "test"), "clicked", G_CALLBACK (test_cb),
                    alerts);
  g_signal_connect (rt_settings_get_part (section, "suggest"), "clicked", G_CALLBACK (suggest_cb),
                    settings);
  return section;
}
