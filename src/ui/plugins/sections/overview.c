/* What a plugin says about itself. */
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/box.h"
#include "ui/widgets/list.h"

#include <glib/gi18n.h>

struct _RtPluginOverview
{
  RtPluginSection parent_instance;
  GtkLabel *text;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtPluginOverview, rt_plugin_overview, RT_TYPE_PLUGIN_SECTION)

static void
open_cb (AdwActionRow *row)
{
  gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (row))),
                adw_action_row_get_subtitle (row), GDK_CURRENT_TIME);
}

static void
add_row (RtPluginOverview *self, const char *title, const char *value, gboolean is_link)
{
  AdwActionRow *row;

  if (value == NULL)
    return;
  row = rt_plain_row_new (title, value);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  if (!is_link)
    return;
  g_object_set (row, "activatable", TRUE, "subtitle-lines", 1, NULL);
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("adw-external-link-symbolic"));
  g_signal_connect (row, "activated", G_CALLBACK (open_cb), NULL);
}

static gboolean
build (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginOverview *self = RT_PLUGIN_OVERVIEW (section);
  const RtDetails *details = &rt_plugin_get_manifest (plugin)->details;
  gboolean has_rows;

  rt_label_show_text (self->text, details->overview);
  rt_list_clear (self->list);
  add_row (self, _ ("Author"), details->author, FALSE);
  add_row (self, _ ("Licence"), details->license, FALSE);
  for (RtLinkKind kind = 0; kind < RT_N_LINKS; kind++)
    add_row (self, rt_link_kind_get_label (kind), details->links[kind], TRUE);
  has_rows = gtk_list_box_get_row_at_index (self->list, 0) != NULL;
  gtk_widget_set_visible (GTK_WIDGET (self->list), has_rows);
  return has_rows || details->overview != NULL;
}

static void
rt_plugin_overview_class_init (RtPluginOverviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->build = build;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("overview"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginOverview, text);
  gtk_widget_class_bind_template_child (widget_class, RtPluginOverview, list);
}

static void
rt_plugin_overview_init (RtPluginOverview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
