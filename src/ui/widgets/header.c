#include "ui/widgets/header.h"

#include "ui/widgets/split.h"

#include <glib/gi18n.h>

struct _RtHeader
{
  AdwBin parent_instance;
  AdwHeaderBar *bar;
  GObject *title;
  GtkWidget *back;
  RtSplit *back_split; /* The ancestor whose list `back` leads to. */
};

enum
{
  PROP_TITLE = 1,
  PROP_SUBTITLE,
  PROP_BACK_ACTION,
};

static GtkBuildableIface *parent_buildable;

static void
add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  RtHeader *self = RT_HEADER (buildable);

  if (type == NULL)
    parent_buildable->add_child (buildable, builder, child, type);
  else if (g_str_equal (type, "start"))
    adw_header_bar_pack_start (self->bar, GTK_WIDGET (child));
  else
    adw_header_bar_pack_end (self->bar, GTK_WIDGET (child));
}

static void
buildable_init (GtkBuildableIface *iface)
{
  parent_buildable = g_type_interface_peek_parent (iface);
  iface->add_child = add_child;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (RtHeader, rt_header, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

static RtSplit *
split_above (gpointer widget)
{
  return RT_SPLIT (gtk_widget_get_ancestor (gtk_widget_get_parent (widget), RT_TYPE_SPLIT));
}

static void
update (RtHeader *self)
{
  gboolean has_action = gtk_actionable_get_action_name (GTK_ACTIONABLE (self->back)) != NULL;
  gboolean at_start = TRUE;
  gboolean at_end = TRUE;
  gboolean drawer;
  const char *label;

  self->back_split = NULL;
  for (RtSplit *split = split_above (self); split != NULL; split = split_above (split))
    if (!rt_split_is_in_detail (split, GTK_WIDGET (self)))
      at_end &= rt_split_is_folded (split) && !rt_split_is_drawer (split);
    else if (!rt_split_is_folded (split))
      at_start = FALSE;
    else if (at_start && self->back_split == NULL)
      self->back_split = split;

  if (has_action)
    self->back_split = NULL;
  drawer = self->back_split != NULL && rt_split_is_drawer (self->back_split);
  label = drawer ? _ ("Show Sidebar") : _ ("Back");
  g_object_set (self->bar, "show-start-title-buttons", at_start, "show-end-title-buttons", at_end,
                NULL);
  g_object_set (self->back, "visible", has_action || self->back_split != NULL, "tooltip-text",
                label, "icon-name", drawer ? "rt-sidebar-symbolic" : "go-previous-symbolic", NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->back), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

static void
back_cb (RtHeader *self)
{
  if (self->back_split != NULL)
    rt_split_show_list (self->back_split);
}

static void
rt_header_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rt_header_parent_class)->root (widget);
  for (RtSplit *split = split_above (widget); split != NULL; split = split_above (split))
    g_signal_connect_swapped (split, "notify::folded", G_CALLBACK (update), widget);
  update (RT_HEADER (widget));
}

static void
rt_header_unroot (GtkWidget *widget)
{
  for (RtSplit *split = split_above (widget); split != NULL; split = split_above (split))
    g_signal_handlers_disconnect_by_func (split, update, widget);
  GTK_WIDGET_CLASS (rt_header_parent_class)->unroot (widget);
}

static void
rt_header_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  RtHeader *self = RT_HEADER (object);

  if (id == PROP_BACK_ACTION)
    g_object_set_property (G_OBJECT (self->back), "action-name", value);
  else
    g_object_set_property (self->title, pspec->name, value);
}

static void
rt_header_class_init (RtHeaderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = rt_header_set_property;
  GTK_WIDGET_CLASS (klass)->root = rt_header_root;
  GTK_WIDGET_CLASS (klass)->unroot = rt_header_unroot;
  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, "", G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_SUBTITLE,
      g_param_spec_string ("subtitle", NULL, NULL, "", G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_BACK_ACTION,
      g_param_spec_string ("back-action", NULL, NULL, NULL, G_PARAM_WRITABLE));
}

static void
rt_header_init (RtHeader *self)
{
  self->title = G_OBJECT (adw_window_title_new ("", ""));
  self->bar = g_object_new (ADW_TYPE_HEADER_BAR, "title-widget", self->title, NULL);
  self->back = gtk_button_new ();
  g_signal_connect_swapped (self->back, "clicked", G_CALLBACK (back_cb), self);
  adw_header_bar_pack_start (self->bar, self->back);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->bar));
}
