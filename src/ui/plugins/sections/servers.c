/* Each MCP server's state, with Connect and Disconnect for the remote ones. */
#include "plugins/extras/servers.h"

#include "base/text.h"
#include "plugins/oauth/sign-in.h"
#include "ui/plugins/connect.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPluginServers
{
  RtPluginSection parent_instance;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtPluginServers, rt_plugin_servers, RT_TYPE_PLUGIN_SECTION)

static const char *
server_of (gpointer button)
{
  return g_object_get_data (button, "server");
}

static void
follow (GtkWidget *button, RtPlugin *plugin)
{
  RtSignInState state = rt_plugin_get_sign_in_state (plugin, server_of (button));
  g_autofree char *line = rt_plugin_dup_server_line (plugin, server_of (button));

  adw_action_row_set_subtitle (
      ADW_ACTION_ROW (gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW)), line);
  g_object_set (button, "label", state == RT_SIGN_IN_DONE ? _ ("Disconnect") : _ ("Connect"),
                "visible", state != RT_SIGN_IN_NOT_OFFERED, "sensitive",
                state == RT_SIGN_IN_DONE || rt_plugin_is_on (plugin), NULL);
}

static void
disconnected_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  g_autoptr (GError) error = NULL;

  if (!rt_plugin_sign_in_finish (RT_PLUGIN (plugin), result, &error)
      && gtk_widget_get_realized (window))
    rt_show_error (window, _ ("Not Fully Disconnected"), error);
}

static void
clicked_cb (GtkWidget *button, RtPlugin *plugin)
{
  if (rt_plugin_get_sign_in_state (plugin, server_of (button)) == RT_SIGN_IN_DONE)
    rt_plugin_disconnect_async (plugin, server_of (button), disconnected_cb,
                                g_object_ref (gtk_widget_get_root (button)));
  else
    rt_connect_show (button, plugin, server_of (button));
}

static gboolean
build (RtPluginSection *section, RtPlugin *plugin)
{
  GtkListBox *list = RT_PLUGIN_SERVERS (section)->list;
  g_auto (GStrv) names =
      rt_manifest_dup_extra_names (rt_plugin_get_manifest (plugin), RT_EXTRA_SERVER);

  rt_list_clear (list);
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *shown = rt_text_reveal_line (names[i]);
      AdwActionRow *row = rt_plain_row_new (shown, NULL);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

      g_object_set_data_full (G_OBJECT (button), "server", g_strdup (names[i]), g_free);
      adw_action_row_add_suffix (row, button);
      g_signal_connect_object (button, "clicked", G_CALLBACK (clicked_cb), plugin, 0);
      g_signal_connect_object (plugin, "changed", G_CALLBACK (follow), button, G_CONNECT_SWAPPED);
      follow (button, plugin);
      gtk_list_box_append (list, GTK_WIDGET (row));
    }
  return names[0] != NULL;
}

static void
rt_plugin_servers_class_init (RtPluginServersClass *klass)
{
  RT_PLUGIN_SECTION_CLASS (klass)->build = build;
}

static void
rt_plugin_servers_init (RtPluginServers *self)
{
  self->list = rt_plugin_section_add_list (self, _ ("MCP Servers"));
}
