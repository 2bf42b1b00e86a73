#include "ui/settings/rows.h"

#include "base/object.h"
#include "settings/keys.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtSwitchRow
{
  AdwActionRow parent_instance;
  GtkSwitch *toggle;
};

G_DEFINE_FINAL_TYPE (RtSwitchRow, rt_switch_row, ADW_TYPE_ACTION_ROW)

static guint toggled_signal;

static void
active_cb (RtSwitchRow *self)
{
  g_signal_emit (self, toggled_signal, 0);
}

void
rt_switch_row_show (RtSwitchRow *self, gboolean active)
{
  g_signal_handlers_block_by_func (self->toggle, active_cb, self);
  gtk_switch_set_active (self->toggle, active);
  g_signal_handlers_unblock_by_func (self->toggle, active_cb, self);
}

gboolean
rt_switch_row_get_active (RtSwitchRow *self)
{
  return gtk_switch_get_active (self->toggle);
}

static void
rt_switch_row_class_init (RtSwitchRowClass *klass)
{
  toggled_signal = rt_signal_new ("toggled", RT_TYPE_SWITCH_ROW, G_TYPE_NONE);
}

static void
rt_switch_row_init (RtSwitchRow *self)
{
  self->toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  adw_preferences_row_set_use_markup (ADW_PREFERENCES_ROW (self), FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), GTK_WIDGET (self->toggle));
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (self), GTK_WIDGET (self->toggle));
  g_signal_connect_swapped (self->toggle, "notify::active", G_CALLBACK (active_cb), self);
}

gboolean
rt_settings_save (GtkWidget *widget, RtSettings *settings, const char *key, const char *value)
{
  g_autoptr (GError) error = NULL;

  if (rt_settings_set (settings, key, value, &error))
    return TRUE;
  rt_toast (widget, "%s", error->message);
  return FALSE;
}

static void
show_setting (GtkWidget *row, const char *key, RtSettings *settings)
{
  const char *value = rt_settings_get (settings, key);

  if (!g_str_equal (key, gtk_widget_get_name (row)))
    return;
  if (RT_IS_SWITCH_ROW (row))
    rt_switch_row_show (RT_SWITCH_ROW (row), g_strcmp0 (value, "on") == 0);
  else
    gtk_editable_set_text (GTK_EDITABLE (row), value != NULL ? value : "");
  gtk_widget_remove_css_class (row, "error");
}

static void
save_switch_cb (GtkWidget *row, RtSettings *settings)
{
  if (!rt_settings_save (row, settings, gtk_widget_get_name (row),
                         rt_switch_row_get_active (RT_SWITCH_ROW (row)) ? "on" : "off"))
    show_setting (row, gtk_widget_get_name (row), settings);
}

static void
save_entry_cb (GtkWidget *row, RtSettings *settings)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row))));
  const char *stored = rt_settings_get (settings, gtk_widget_get_name (row));

  gtk_widget_remove_css_class (row, "error");
  if (!g_str_equal (typed, stored != NULL ? stored : "")
      && !rt_settings_save (row, settings, gtk_widget_get_name (row), typed))
    gtk_widget_add_css_class (row, "error");
}

static void
leave_cb (AdwEntryRow *row)
{
  g_signal_emit_by_name (row, "entry-activated");
}

void
rt_entry_row_connect_save (AdwEntryRow *row, GCallback save, gpointer data)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect (row, "entry-activated", save, data);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (leave_cb), row);
  gtk_widget_add_controller (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (row))), focus);
}

static void
tie_row (gpointer row, gpointer settings)
{
  if ((!RT_IS_SWITCH_ROW (row) && !ADW_IS_ENTRY_ROW (row))
      || rt_setting_key_find (gtk_widget_get_name (row), NULL) == NULL)
    return;
  show_setting (row, gtk_widget_get_name (row), settings);
  g_signal_connect_object (settings, "changed", G_CALLBACK (show_setting), row, G_CONNECT_SWAPPED);
  if (RT_IS_SWITCH_ROW (row))
    g_signal_connect (row, "toggled", G_CALLBACK (save_switch_cb), settings);
  else
    rt_entry_row_connect_save (row, G_CALLBACK (save_entry_cb), settings);
}

GtkWidget *
rt_settings_build (const char *name, RtEngine *engine)
{
  g_autofree char *path = g_strdup_printf (RT_RESOURCES "/settings/%s.ui", name);
  g_autoptr (GtkBuilder) builder = NULL;
  g_autoptr (GSList) objects = NULL;
  GObject *root;

  g_type_ensure (RT_TYPE_SWITCH_ROW);
  builder = gtk_builder_new_from_resource (path);
  objects = gtk_builder_get_objects (builder);
  root = g_object_ref (gtk_builder_get_object (builder, "root"));
  g_slist_foreach (objects, tie_row, rt_engine_get_settings (engine));
  for (GSList *link = objects; link != NULL; link = link->next)
    if (GTK_IS_WIDGET (link->data))
      g_object_set_data (root, gtk_buildable_get_buildable_id (link->data), link->data);
  g_clear_object (&builder);
  g_object_force_floating (root);
  return GTK_WIDGET (root);
}

gpointer
rt_settings_get_part (GtkWidget *root, const char *id)
{
  return g_object_get_data (G_OBJECT (root), id);
}
