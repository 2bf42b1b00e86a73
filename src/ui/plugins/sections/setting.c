#include "ui/plugins/sections/setting.h"

#include "base/text.h"
#include "ui/widgets/box.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIELD_KEY "rt-field"
#define NOTE_CHARS 14

/* It lives as long as its row. */
typedef struct
{
  RtPlugin *plugin;
  RtManifest *manifest; /* Holds `setting`. */
  const RtPluginSetting *setting;
  GtkWidget *row;
  GtkLabel *fault;
  GtkSwitch *toggle; /* NULL for a field. */
  GtkLabel *note;
  GtkWidget *clear;
  char *settled; /* What the field said when it was last filled in or sent. */
  guint saving;
} Field;

static void
field_free (gpointer data)
{
  g_autofree Field *field = data;

  g_object_unref (field->plugin);
  rt_manifest_unref (field->manifest);
  g_object_unref (field->fault);
  g_free (field->settled);
}

static Field *
field_of (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (row), FIELD_KEY);
}

static const char *
get_text (Field *field)
{
  if (field->toggle != NULL)
    return gtk_switch_get_active (field->toggle) ? "true" : "false";
  return gtk_editable_get_text (GTK_EDITABLE (field->row));
}

static gboolean
is_edited (Field *field)
{
  return field->settled != NULL && !g_str_equal (field->settled, get_text (field));
}

/* With a decimal point in every language, as the field takes them. */
static char *
describe_limits (const RtPluginSetting *setting)
{
  g_autofree char *min = rt_setting_format_number (setting->min);
  g_autofree char *max = rt_setting_format_number (setting->max);

  if (isfinite (setting->min) && isfinite (setting->max))
    return g_strdup_printf (_ ("%s to %s"), min, max);
  if (isfinite (setting->min))
    return g_strdup_printf (_ ("at least %s"), min);
  return isfinite (setting->max) ? g_strdup_printf (_ ("at most %s"), max) : NULL;
}

/* The entry takes all the width that the note does not insist on. */
static void
set_note (Field *field, const char *text)
{
  rt_label_show_text (field->note, text);
  if (text != NULL)
    gtk_label_set_width_chars (field->note, MIN (g_utf8_strlen (text, -1), NOTE_CHARS));
}

/* Shows what is stored, unless that would wipe out something typed. */
static void
follow (GtkWidget *row)
{
  Field *field = field_of (row);
  const RtPluginSetting *setting = field->setting;
  g_autofree char *value = NULL;
  g_autofree char *limits = NULL;
  const char *secret;

  if (field->manifest != rt_plugin_get_manifest (field->plugin) || field->saving > 0)
    return;
  value = rt_plugin_dup_setting (field->plugin, setting->key);
  if (field->toggle != NULL)
    {
      rt_text_set (&field->settled, value != NULL ? value : "false");
      gtk_switch_set_active (field->toggle, g_str_equal (field->settled, "true"));
      return;
    }
  secret = rt_plugin_describe_secret (field->plugin, setting->key);
  limits = describe_limits (setting);
  if (secret == NULL && value == NULL && setting->required)
    set_note (field, _ ("required"));
  else
    set_note (field, secret != NULL ? secret : limits);
  gtk_widget_set_visible (field->clear, secret != NULL);
  if (!is_edited (field) && !gtk_widget_has_css_class (row, "error")
      && rt_text_set (&field->settled, value != NULL ? value : ""))
    gtk_editable_set_text (GTK_EDITABLE (row), field->settled);
}

static void
saved_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) row = user_data;
  Field *field = field_of (row);
  g_autoptr (GError) error = NULL;
  GtkWindow *window;

  field->saving--;
  if (!rt_plugin_set_setting_finish (RT_PLUGIN (plugin), result, &error)
      && gtk_widget_get_mapped (row))
    {
      gtk_widget_add_css_class (row, "error");
      rt_label_show_text (field->fault, error->message);
    }
  else if (error != NULL && g_application_get_default () != NULL)
    {
      /* The owner left the field by leaving the plugin. */
      window = gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ()));
      if (window != NULL)
        rt_show_error (GTK_WIDGET (window), _ ("Cannot Save the Setting"), error);
    }
  follow (row);
}

static void
save (Field *field, const char *text)
{
  if (gtk_widget_has_css_class (field->row, "error"))
    rt_label_show_text (field->fault, NULL);
  gtk_widget_remove_css_class (field->row, "error");
  field->saving++;
  rt_plugin_set_setting_async (field->plugin, field->setting->key, text, saved_cb,
                               g_object_ref (field->row));
}

static void
commit (GtkWidget *row)
{
  Field *field = field_of (row);

  if (!is_edited (field))
    return;
  rt_text_set (&field->settled, get_text (field));
  save (field, field->settled);
}

static void
clear_cb (GtkWidget *row)
{
  save (field_of (row), "");
}

static void
build_switch (Field *field)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);

  field->row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable-widget", toggle, NULL);
  field->toggle = GTK_SWITCH (toggle);
  adw_action_row_add_suffix (ADW_ACTION_ROW (field->row), toggle);
  g_signal_connect_swapped (toggle, "notify::active", G_CALLBACK (commit), field->row);
}

static void
build_entry (Field *field)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  field->row = field->setting->sensitive ? adw_password_entry_row_new () : adw_entry_row_new ();
  field->note =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT,
                    "css-classes", (const char *[]){ "dim-label", "caption", NULL }, NULL);
  field->clear = rt_row_button_new ("edit-clear-symbolic", _ ("Clear"), _ ("Clear"));
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (field->row), GTK_WIDGET (field->note));
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (field->row), field->clear);
  gtk_widget_add_controller (field->row, focus);
  g_signal_connect_swapped (field->clear, "clicked", G_CALLBACK (clear_cb), field->row);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit), field->row);
  g_signal_connect (field->row, "entry-activated", G_CALLBACK (commit), NULL);
  g_signal_connect (field->row, "unmap", G_CALLBACK (commit), NULL);
}

GtkWidget *
rt_setting_row_new (RtPlugin *plugin, const RtPluginSetting *setting, GtkLabel *fault)
{
  Field *field = g_new0 (Field, 1);

  field->plugin = g_object_ref (plugin);
  field->manifest = rt_manifest_ref (rt_plugin_get_manifest (plugin));
  field->setting = setting;
  field->fault = g_object_ref (fault);
  if (setting->type == RT_SETTING_BOOLEAN && !setting->sensitive)
    build_switch (field);
  else
    build_entry (field);
  adw_preferences_row_set_use_markup (ADW_PREFERENCES_ROW (field->row), FALSE);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (field->row), setting->label);
  g_object_set_data_full (G_OBJECT (field->row), FIELD_KEY, field, field_free);
  g_signal_connect_object (plugin, "changed", G_CALLBACK (follow), field->row, G_CONNECT_SWAPPED);
  follow (field->row);
  return field->row;
}
