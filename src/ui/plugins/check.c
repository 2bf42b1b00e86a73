#include "ui/plugins/check.h"

#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

/* A busy button keeps its own label under this key. */
#define LABEL_KEY "rt-idle-label"

typedef struct
{
  GtkWidget *button;
  GtkWidget *window;
  RtPlugin *plugin;
} Check;

static void
report (Check *check, GListModel *plugins)
{
  guint found = 0;

  if (check->plugin != NULL)
    {
      if (rt_plugin_get_update_version (check->plugin) == NULL)
        rt_toast (check->window, _ ("%s is already at %s"), rt_plugin_get_name (check->plugin),
                  rt_plugin_get_manifest (check->plugin)->version);
      return;
    }
  for (guint i = 0; i < g_list_model_get_n_items (plugins); i++)
    {
      g_autoptr (RtPlugin) plugin = g_list_model_get_item (plugins, i);

      found += rt_plugin_get_update_version (plugin) != NULL;
    }
  if (found == 0)
    rt_toast (check->window, _ ("No updates"));
  else
    rt_toast (check->window, ngettext ("%u update available", "%u updates available", found),
              found);
}

static void
checked_cb (GObject *plugins, GAsyncResult *result, gpointer user_data)
{
  g_autofree Check *check = user_data;
  g_autofree char *label = g_object_steal_data (G_OBJECT (check->button), LABEL_KEY);
  g_autoptr (GError) error = NULL;
  gboolean checked = rt_plugins_check_finish (RT_PLUGINS (plugins), result, &error);

  gtk_button_set_label (GTK_BUTTON (check->button), label);
  if (check->window != NULL && checked)
    report (check, G_LIST_MODEL (plugins));
  else if (check->window != NULL)
    rt_show_error (check->window, _ ("Cannot Check for Updates"), error);
  g_object_unref (check->button);
  g_clear_weak_pointer (&check->window);
  g_clear_object (&check->plugin);
}

void
rt_check_from_button (GtkButton *button, RtPlugins *plugins, RtPlugin *plugin)
{
  Check *check;

  if (g_object_get_data (G_OBJECT (button), LABEL_KEY) != NULL)
    return;
  check = g_new0 (Check, 1);
  check->button = g_object_ref (GTK_WIDGET (button));
  g_set_weak_pointer (&check->window, GTK_WIDGET (gtk_widget_get_root (check->button)));
  g_set_object (&check->plugin, plugin);
  g_object_set_data (G_OBJECT (button), LABEL_KEY, g_strdup (gtk_button_get_label (button)));
  gtk_button_set_label (button, _ ("Checking…"));
  rt_plugins_check_async (plugins, plugin, NULL, checked_cb, check);
}
