#include "base/paths.h"
#include "ui/pages.h"
#include "ui/plugins/add.h"
#include "ui/plugins/browse/browse.h"
#include "ui/plugins/check.h"
#include "ui/plugins/detail.h"
#include "ui/plugins/list.h"
#include "ui/plugins/row.h"
#include "ui/plugins/suggested.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/box.h"
#include "ui/widgets/split.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define RT_TYPE_PLUGINS_PAGE (rt_plugins_page_get_type ())
G_DECLARE_FINAL_TYPE (RtPluginsPage, rt_plugins_page, RT, PLUGINS_PAGE, AdwBin)

struct _RtPluginsPage
{
  AdwBin parent_instance;
  RtEngine *engine;
  RtPlugins *plugins;
  RtSplit *split;
  GtkButton *check;
  GtkLabel *checked;
  GtkListBox *list;
  AdwBin *suggested;
  GtkLabel *guide;
  GObject *header;
  GtkWidget *empty;
  GtkWidget *detail;
};

G_DEFINE_FINAL_TYPE (RtPluginsPage, rt_plugins_page, ADW_TYPE_BIN)

static void
update (RtPluginsPage *self)
{
  g_autofree char *checked = rt_plugins_dup_checked_line (self->plugins);

  rt_label_show_text (self->checked, checked);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->check)),
                          g_list_model_get_n_items (G_LIST_MODEL (self->plugins)) > 0);
}

static void
row_selected_cb (RtPluginsPage *self, RtPluginRow *row)
{
  RtPlugin *plugin = row != NULL ? rt_plugin_row_get_plugin (row) : NULL;

  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  adw_bin_set_child (ADW_BIN (self->detail),
                     plugin != NULL ? rt_plugin_detail_new (self->engine, plugin) : NULL);
  g_object_set (self->header, "title", plugin != NULL ? rt_plugin_get_name (plugin) : "", NULL);
  gtk_widget_set_visible (self->detail, plugin != NULL);
  gtk_widget_set_visible (self->empty, plugin == NULL);
  if (plugin == NULL)
    rt_split_show_list (self->split);
}

/* Tab selects each row that it passes, so Enter is the keyboard's way to a plugin's detail. It
 * stops short of the switch, which a second Enter would throw. */
static void
row_activated_cb (RtPluginsPage *self)
{
  rt_split_show_detail (self->split);
  gtk_widget_grab_focus (self->detail);
}

static void
check_cb (RtPluginsPage *self)
{
  rt_check_from_button (self->check, self->plugins, NULL);
}

static void
copy_path_cb (GtkWidget *self)
{
  g_autofree char *path = rt_plugins_dup_guide_path ();

  rt_copy_text (self, path);
}

static void
add_cb (GtkWidget *widget, const char *action, GVariant *kind)
{
  rt_plugin_add_show (widget, RT_PLUGINS_PAGE (widget)->plugins, g_variant_get_string (kind, NULL));
}

static void
browse_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rt_browse_show (widget, RT_PLUGINS_PAGE (widget)->plugins);
}

/* By now "today" may be yesterday, and a missing helper program may be installed. */
static void
rt_plugins_page_map (GtkWidget *widget)
{
  RtPluginsPage *self = RT_PLUGINS_PAGE (widget);

  GTK_WIDGET_CLASS (rt_plugins_page_parent_class)->map (widget);
  rt_plugins_refresh_async (self->plugins, NULL, NULL);
  update (self);
}

static void
rt_plugins_page_class_init (RtPluginsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = rt_plugins_page_map;
  gtk_widget_class_install_action (widget_class, "plugins.add", "s", add_cb);
  gtk_widget_class_install_action (widget_class, "plugins.browse", NULL, browse_cb);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/plugins/page.ui");
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, split);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, check);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, checked);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, list);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, suggested);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, guide);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, header);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, RtPluginsPage, detail);
  gtk_widget_class_bind_template_callback (widget_class, row_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, check_cb);
  gtk_widget_class_bind_template_callback (widget_class, copy_path_cb);
}

static void
rt_plugins_page_init (RtPluginsPage *self)
{
  g_autofree char *path = rt_plugins_dup_guide_path ();
  g_autofree char *shown = rt_path_abbreviate (path);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_label (self->guide, shown);
  rt_label_keep_literal (self->guide);
}

static GtkWidget *
create (RtEngine *engine)
{
  RtPluginsPage *self = g_object_new (RT_TYPE_PLUGINS_PAGE, NULL);

  self->engine = engine;
  self->plugins = rt_engine_get_plugins (engine);
  rt_plugin_list_bind (self->list, self->plugins);
  adw_bin_set_child (self->suggested, rt_suggested_plugins_new (self->plugins));
  g_signal_connect_object (self->plugins, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->plugins, "items-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
show (GtkWidget *page, const char *name)
{
  RtPluginsPage *self = RT_PLUGINS_PAGE (page);
  RtPlugin *plugin = rt_plugins_find (self->plugins, name, NULL);

  if (plugin != NULL)
    gtk_widget_activate (GTK_WIDGET (rt_plugin_list_ensure_row (self->list, plugin)));
}

static void
update_badge (GtkWidget *badge, gpointer plugins)
{
  guint count = rt_plugins_count (plugins, RT_PLUGIN_GROUP_NEEDS_YOU);
  g_autofree char *text = g_strdup_printf (ngettext ("%u needs you", "%u need you", count), count);

  rt_badge_set_count (badge, count);
  gtk_label_set_label (GTK_LABEL (badge), text);
}

static void
bind_badge (RtEngine *engine, GtkWidget *badge)
{
  rt_badge_follow (badge, update_badge, rt_engine_get_plugins (engine),
                   (const char *[]){ "changed", NULL });
}

const RtPage rt_plugins_page = {
  .id = "plugins",
  .title = N_ ("Plugins"),
  .icon = "rt-plugins-symbolic",
  .create = create,
  .bind_badge = bind_badge,
  .show = show,
};
