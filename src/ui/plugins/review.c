#include "ui/plugins/review.h"

#include "ui/plugins/lines.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

typedef struct
{
  RtPlugin *plugin;
  RtReview *review;
} Shown;

static void
shown_free (gpointer data)
{
  g_autofree Shown *shown = data;

  g_object_unref (shown->plugin);
  rt_review_free (shown->review);
}

static void
allowed_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  g_autoptr (GError) error = NULL;

  if (!rt_plugin_allow_finish (RT_PLUGIN (plugin), result, &error))
    rt_show_error (window, _ ("Nothing Was Allowed"), error);
}

static void
accepted_cb (GtkWidget *window, gpointer data)
{
  Shown *shown = data;

  rt_plugin_allow_async (shown->plugin, shown->review->stamp, allowed_cb, g_object_ref (window));
}

static GtkWidget *
lines_new (GtkWidget *window, const RtReview *review)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  rt_list_set_lines (GTK_LIST_BOX (list), (const char *const *) review->lines);
  if (review->lines[0] == NULL)
    {
      rt_list_set_placeholder (GTK_LIST_BOX (list), _ ("It asks for nothing"));
      gtk_widget_show (list);
    }
  return rt_fit_new_for_dialog (window, list, RT_DIALOG_TEXT_WIDTH);
}

void
rt_review_show (GtkWidget *parent, RtPlugin *plugin)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (parent));
  g_autoptr (GError) error = NULL;
  Shown shown = { plugin, rt_plugin_review (plugin, &error) };
  g_autofree char *origin = rt_plugin_dup_origin (plugin);
  g_autofree char *heading = NULL;
  g_autofree char *body = NULL;

  if (shown.review == NULL)
    {
      rt_show_error (window, _ ("Cannot Allow This Plugin"), error);
      return;
    }
  g_object_ref (plugin);
  heading =
      g_strdup_printf (shown.review->is_update ? _ ("Allow the update of %s?") : _ ("Allow %s?"),
                       rt_plugin_get_name (plugin));
  body = g_strdup_printf (shown.review->has_code ? _ ("Version %s · has code\n%s")
                                                 : _ ("Version %s\n%s"),
                          shown.review->version, origin);
  rt_dialog_show (window,
                  &(RtDialog){ .heading = heading,
                               .body = body,
                               .extra = lines_new (window, shown.review),
                               .accept = _ ("_Allow") },
                  accepted_cb, g_memdup2 (&shown, sizeof shown), shown_free);
}

static gboolean
follow (gpointer toggle)
{
  gtk_switch_set_active (toggle, rt_plugin_is_on (g_object_get_data (toggle, "plugin")));
  return G_SOURCE_REMOVE;
}

static void
flipped_cb (GtkWidget *toggle, GParamSpec *pspec, RtPlugin *plugin)
{
  gboolean on = gtk_switch_get_active (GTK_SWITCH (toggle));
  g_autoptr (GError) error = NULL;

  if (on == rt_plugin_is_on (plugin))
    return;
  if (on && !rt_plugin_is_allowed (plugin))
    rt_review_show (toggle, plugin);
  else if (!rt_plugin_set_on (plugin, on, &error))
    rt_show_error (toggle, _ ("Cannot Switch This Plugin"), error);

  /* Flipped back from within its own signal, a switch tells screen readers that it is on. */
  g_idle_add_full (G_PRIORITY_DEFAULT, follow, g_object_ref (toggle), g_object_unref);
}

GtkWidget *
rt_plugin_switch_new (RtPlugin *plugin)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "active",
                                    rt_plugin_is_on (plugin), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  rt_plugin_get_name (plugin), -1);
  g_object_set_data_full (G_OBJECT (toggle), "plugin", g_object_ref (plugin), g_object_unref);
  g_signal_connect (toggle, "notify::active", G_CALLBACK (flipped_cb), plugin);
  g_signal_connect_object (plugin, "changed", G_CALLBACK (follow), toggle, G_CONNECT_SWAPPED);
  return toggle;
}
