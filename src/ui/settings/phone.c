#include "phone/phone.h"

#include "ui/settings/pairing.h"
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"
#include "ui/widgets/choice-row.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  const char *label;
  const char *hint;
} ways[] = {
  { "tailscale", N_ ("Tailscale"), N_ ("Works anywhere") },
  { "lan", N_ ("Local Network"), N_ ("On the same Wi-Fi") },
  { "local", N_ ("This PC Only"), N_ ("For an SSH tunnel") },
};

static RtPhone *
get_phone (GtkWidget *section)
{
  return g_object_get_data (G_OBJECT (section), "phone");
}

static void
show_hint (AdwComboRow *way)
{
  adw_action_row_set_subtitle (ADW_ACTION_ROW (way),
                               _ (ways[adw_combo_row_get_selected (way)].hint));
}

static void
show (GtkWidget *section)
{
  g_autoptr (JsonObject) status = rt_phone_to_json (get_phone (section));
  gboolean on = rt_json_bool (status, "on");
  gboolean busy = rt_json_bool (status, "busy");
  const char *fingerprint = rt_json_string (status, "fingerprint");
  gpointer page = rt_settings_get_part (section, "page");
  gpointer way = rt_settings_get_part (section, "way");

  if (!busy)
    rt_switch_row_show (page, on);
  adw_action_row_set_subtitle (page, rt_json_string (status, "status"));
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    if (rt_json_string_is (status, "way", ways[i].name))
      adw_combo_row_set_selected (way, i);
  gtk_widget_set_sensitive (way, !on && !busy);
  adw_action_row_set_subtitle (rt_settings_get_part (section, "certificate"),
                               fingerprint != NULL ? fingerprint : "");
  gtk_widget_set_visible (rt_settings_get_part (section, "certificate"), fingerprint != NULL);
  gtk_widget_set_visible (rt_settings_get_part (section, "pairing"), on);
}

static void
switched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) section = user_data;
  g_autoptr (GError) error = NULL;
  gboolean switched = rt_phone_switch_finish (result, &error);

  if (gtk_widget_get_root (section) == NULL)
    return;
  show (section);
  if (!switched)
    rt_show_error (section, _ ("Cannot Switch the Phone Page"), error);
}

static void
toggled_cb (GtkWidget *section, RtSwitchRow *row)
{
  guint way = adw_combo_row_get_selected (rt_settings_get_part (section, "way"));
  g_autoptr (JsonObject) wanted = rt_json_build ("way", rt_json_of_string (ways[way].name), NULL);

  rt_phone_switch_async (get_phone (section), rt_switch_row_get_active (row) ? wanted : NULL,
                         switched_cb, g_object_ref (section));
}

static void
pair_cb (GtkWidget *section)
{
  rt_pairing_dialog_show (section, get_phone (section));
}

static void
revoke_cb (GtkWidget *section, GtkWidget *button)
{
  g_autofree char *id = g_strdup (gtk_widget_get_name (button));
  g_autoptr (GError) error = NULL;

  if (!rt_devices_revoke (rt_phone_get_devices (get_phone (section)), id, &error))
    rt_show_error (section, _ ("Cannot Revoke"), error);
}

static GtkWidget *
create_device_row (GtkWidget *section, JsonObject *device)
{
  AdwActionRow *row =
      rt_plain_row_new (rt_json_string (device, "name"), rt_json_string (device, "status"));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Revoke"), "valign",
                                    GTK_ALIGN_CENTER, "name", rt_json_string (device, "id"), NULL);

  adw_action_row_set_icon_name (row, "phone-symbolic");
  adw_action_row_add_suffix (row, button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (revoke_cb), section);
  return GTK_WIDGET (row);
}

static void
show_devices (GtkWidget *section)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonArray) devices =
      rt_devices_list (rt_phone_get_devices (get_phone (section)), &error);
  GtkListBox *list = rt_settings_get_part (section, "devices");
  guint count = rt_json_length (devices);
  g_autofree char *summary =
      count == 0 ? g_strdup (_ ("None paired yet"))
                 : g_strdup_printf (ngettext ("%u paired", "%u paired", count), count);

  rt_list_clear (list);
  for (guint i = 0; i < count; i++)
    gtk_list_box_append (list, create_device_row (section, rt_json_object_at (devices, i)));
  gtk_widget_set_visible (GTK_WIDGET (list), count > 0);
  adw_action_row_set_subtitle (rt_settings_get_part (section, "pairing"),
                               error != NULL ? error->message : summary);
}

GtkWidget *
rt_phone_section_new (RtEngine *engine)
{
  GtkWidget *section = rt_settings_build ("phone", engine);
  AdwComboRow *way = rt_settings_get_part (section, "way");
  RtPhone *phone = rt_phone_for (engine);
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  g_object_set_data (G_OBJECT (section), "phone", phone);
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    gtk_string_list_append (labels, _ (ways[i].label));
  adw_combo_row_set_model (way, G_LIST_MODEL (labels));
  rt_choice_row_prepare (way);
  g_signal_connect (way, "notify::selected", G_CALLBACK (show_hint), NULL);
  show_hint (way);
  show (section);
  show_devices (section);
  g_signal_connect_object (phone, "changed", G_CALLBACK (show), section, G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_phone_get_devices (phone), "changed", G_CALLBACK (show_devices),
                           section, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (rt_settings_get_part (section, "page"), "toggled",
                            G_CALLBACK (toggled_cb), section);
  g_signal_connect_swapped (rt_settings_get_part (section, "pair"), "clicked", G_CALLBACK (pair_cb),
                            section);
  return section;
}
