#include "ui/plugins/log.h"

#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define DIALOG_WIDTH 640

/* A helper may write far faster than text can be laid out. */
#define REFRESH_MS 200

#define RT_TYPE_LOG_VIEW (rt_log_view_get_type ())
G_DECLARE_FINAL_TYPE (RtLogView, rt_log_view, RT, LOG_VIEW, AdwBin)

struct _RtLogView
{
  AdwBin parent_instance;
  RtPlugin *plugin;
  GtkWidget *label;
  guint count;
  guint refresh_id;
};

G_DEFINE_FINAL_TYPE (RtLogView, rt_log_view, ADW_TYPE_BIN)

static gboolean
refresh (gpointer user_data)
{
  RtLogView *self = user_data;
  g_auto (GStrv) lines = rt_plugin_dup_log (self->plugin, self->count);
  g_autofree char *text = g_strjoinv ("\n", lines);
  gboolean empty = lines[0] == NULL;

  self->refresh_id = 0;
  g_object_set (self->label, "label", empty ? _ ("Nothing yet") : text, "xalign", empty ? 0.5 : 0.0,
                "selectable", !empty, "css-classes",
                empty ? (const char *[]){ "dim-label", NULL }
                      : (const char *[]){ "plugin-log", "monospace", NULL },
                NULL);
  return G_SOURCE_REMOVE;
}

static void
logged_cb (RtLogView *self)
{
  if (self->refresh_id == 0)
    self->refresh_id = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
rt_log_view_map (GtkWidget *widget)
{
  RtLogView *self = RT_LOG_VIEW (widget);

  GTK_WIDGET_CLASS (rt_log_view_parent_class)->map (widget);
  g_signal_connect_swapped (self->plugin, "logged", G_CALLBACK (logged_cb), self);
  refresh (self);
}

static void
rt_log_view_unmap (GtkWidget *widget)
{
  RtLogView *self = RT_LOG_VIEW (widget);

  g_signal_handlers_disconnect_by_data (self->plugin, self);
  g_clear_handle_id (&self->refresh_id, g_source_remove);
  GTK_WIDGET_CLASS (rt_log_view_parent_class)->unmap (widget);
}

static void
rt_log_view_finalize (GObject *object)
{
  g_object_unref (RT_LOG_VIEW (object)->plugin);
  G_OBJECT_CLASS (rt_log_view_parent_class)->finalize (object);
}

static void
rt_log_view_class_init (RtLogViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_log_view_finalize;
  GTK_WIDGET_CLASS (klass)->map = rt_log_view_map;
  GTK_WIDGET_CLASS (klass)->unmap = rt_log_view_unmap;
}

static void
rt_log_view_init (RtLogView *self)
{
  self->label = rt_literal_label_new ("", NULL);

  /* With the focus, it would select all of its text. */
  gtk_widget_set_can_focus (self->label, FALSE);
  adw_bin_set_child (ADW_BIN (self), self->label);
}

GtkWidget *
rt_log_view_new (RtPlugin *plugin, guint count)
{
  RtLogView *self = g_object_new (RT_TYPE_LOG_VIEW, NULL);

  self->plugin = g_object_ref (plugin);
  self->count = count;
  refresh (self);
  return GTK_WIDGET (self);
}

static void
copy_cb (GtkWidget *button, RtLogView *view)
{
  rt_copy_text (button, gtk_label_get_label (GTK_LABEL (view->label)));
}

static gboolean
scroll_to_end (gpointer adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  return G_SOURCE_REMOVE;
}

/* A viewport ignores a move in the middle of its layout. */
static void
laid_out_cb (GtkAdjustment *adjustment)
{
  if (gtk_adjustment_get_page_size (adjustment) == 0)
    return;
  g_signal_handlers_disconnect_by_func (adjustment, laid_out_cb, NULL);
  g_idle_add_full (G_PRIORITY_DEFAULT, scroll_to_end, g_object_ref (adjustment), g_object_unref);
}

void
rt_log_show (GtkWidget *parent, RtPlugin *plugin)
{
  g_autofree char *heading = g_strdup_printf (_ ("Log of %s"), rt_plugin_get_name (plugin));
  GtkWidget *view = rt_log_view_new (plugin, RT_PLUGIN_LOG_LINES);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *copy =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Copy Log"), "halign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_set_css_classes (view, (const char *[]){ "card", "plugin-card", NULL });
  gtk_box_append (GTK_BOX (box), rt_fit_new_for_dialog (parent, view, DIALOG_WIDTH));
  gtk_box_append (GTK_BOX (box), copy);
  g_object_bind_property (RT_LOG_VIEW (view)->label, "selectable", copy, "sensitive",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect (copy, "clicked", G_CALLBACK (copy_cb), view);
  g_signal_connect (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (gtk_widget_get_parent (view))),
                    "changed", G_CALLBACK (laid_out_cb), NULL);
  rt_dialog_show (parent, &(RtDialog){ .heading = heading, .extra = box }, NULL, NULL, NULL);
}
