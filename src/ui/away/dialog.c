#include "ui/away/away.h"

#include "base/text.h"
#include "ui/settings/rows.h"
#include "ui/widgets/dialog-window.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define WIDTH 560
#define HEIGHT 700
#define MAX_DECISIONS 50
#define MAX_SUGGESTIONS 5

#define RT_TYPE_AWAY_DIALOG (rt_away_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RtAwayDialog, rt_away_dialog, RT, AWAY_DIALOG, RtDialogWindow)

struct _RtAwayDialog
{
  RtDialogWindow parent_instance;
  RtAway *away;
  RtSwitchRow *switch_row;
  GtkEditable *end;
  GtkEditable *entry;
  GtkWidget *log_group;
  GtkListBox *log;
  GtkListBox *commands;
  GtkListBox *rules;
};

G_DEFINE_FINAL_TYPE (RtAwayDialog, rt_away_dialog, RT_TYPE_DIALOG_WINDOW)

static AdwActionRow *
add_row (GtkListBox *list, const char *title, const char *subtitle)
{
  AdwActionRow *row = rt_plain_row_new (title, subtitle);

  gtk_list_box_append (list, GTK_WIDGET (row));
  gtk_widget_show (GTK_WIDGET (list));
  return row;
}

static void
clear (GtkListBox *list)
{
  rt_list_clear (list);
  gtk_widget_hide (GTK_WIDGET (list));
}

static void
add_command_cb (GtkWidget *widget, gpointer command)
{
  RtAwayDialog *self = RT_AWAY_DIALOG (widget);
  g_autoptr (GError) error = NULL;

  if (rt_away_add_command (self->away, command, &error))
    gtk_editable_set_text (self->entry, "");
  else
    rt_show_error (widget, _ ("Cannot Add Command"), error);
}

static void
confirm_command (RtAwayDialog *self, const char *command)
{
  g_autofree char *shown = rt_text_reveal_line (command);
  g_autofree char *warning = rt_away_dup_warning (shown);
  RtDialog dialog = { .heading = _ ("Allow While You Are Away?"),
                      .body = warning,
                      .accept = _ ("_Add") };

  if (!rt_text_is_blank (command))
    rt_dialog_show (GTK_WIDGET (self), &dialog, add_command_cb, g_strdup (command), g_free);
}

static void
typed_cb (RtAwayDialog *self)
{
  confirm_command (self, gtk_editable_get_text (self->entry));
}

static void
suggested_cb (RtAwayDialog *self, GtkWidget *button)
{
  confirm_command (self, gtk_widget_get_name (button));
}

static void
drop_cb (RtAwayDialog *self, GtkWidget *button)
{
  g_autofree char *command = g_strdup (gtk_widget_get_name (button));
  g_autoptr (GError) error = NULL;

  if (!rt_away_drop_command (self->away, command, &error))
    rt_show_error (GTK_WIDGET (self), _ ("Cannot Remove Command"), error);
}

static void
add_command_row (RtAwayDialog *self, const char *command, gboolean listed)
{
  g_autofree char *shown = rt_text_reveal_line (command);
  g_autofree char *label = g_strdup_printf (listed ? _ ("Remove %s") : _ ("Add %s"), shown);
  GtkWidget *button =
      rt_row_button_new (listed ? "user-trash-symbolic" : "list-add-symbolic", label, label);

  gtk_widget_set_name (button, command);
  g_signal_connect_swapped (button, "clicked",
                            listed ? G_CALLBACK (drop_cb) : G_CALLBACK (suggested_cb), self);
  adw_action_row_add_suffix (
      add_row (self->commands, shown,
               listed ? NULL : _ ("Not on the list. You have allowed it before")),
      button);
}

static void
add_decision (RtAwayDialog *self, JsonObject *decision)
{
  gboolean left = rt_json_string_is (decision, "decision", "left");
  g_autoptr (GDateTime) time =
      g_date_time_new_from_unix_local (rt_json_int (decision, "time") / 1000);
  g_autofree char *when = time != NULL ? g_date_time_format (time, "%a %R") : g_strdup ("");
  g_autofree char *subject = rt_text_reveal_line (rt_json_string (decision, "subject"));
  g_autofree char *subtitle = g_strdup_printf ("%s\n%s · %s", rt_json_string (decision, "rule"),
                                               rt_json_string (decision, "agent"), when);
  GtkWidget *icon =
      gtk_image_new_from_icon_name (left ? "rt-waiting-symbolic" : "rt-done-symbolic");
  AdwActionRow *row;

  gtk_widget_add_css_class (icon, left ? "warning" : "success");
  gtk_widget_set_tooltip_text (icon, left ? _ ("Left for You") : _ ("Handled"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_widget_get_tooltip_text (icon), -1);
  row = add_row (self->log, subject, subtitle);
  adw_action_row_set_title_lines (row, 2);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), subject);
  adw_action_row_add_prefix (row, icon);
}

static void
update (RtAwayDialog *self)
{
  g_autofree char *status = rt_away_dup_status_line (self->away);
  g_autofree char *summary = rt_away_dup_summary (self->away);
  g_auto (GStrv) commands = rt_away_dup_commands (self->away);
  g_auto (GStrv) suggestions = rt_away_dup_suggestions (self->away);
  JsonArray *log = rt_away_get_log (self->away);
  guint count = rt_json_length (log);

  rt_switch_row_show (self->switch_row, rt_away_is_on (self->away));
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->switch_row), status);
  clear (self->commands);
  for (guint i = 0; commands[i] != NULL; i++)
    add_command_row (self, commands[i], TRUE);
  for (guint i = 0; suggestions[i] != NULL && i < MAX_SUGGESTIONS; i++)
    add_command_row (self, suggestions[i], FALSE);
  clear (self->log);
  for (guint i = 0; i < MIN (count, MAX_DECISIONS); i++)
    add_decision (self, rt_json_object_at (log, count - 1 - i));
  g_object_set (self->log_group, "visible", count > 0, "description", summary, NULL);
}

static gboolean
turn_on (RtAwayDialog *self, GError **error)
{
  const char *end = gtk_editable_get_text (self->end);
  gint64 until = 0;

  if (!rt_text_is_blank (end))
    {
      until = strchr (end, ':') != NULL ? rt_away_parse_clock_time (end, error)
                                        : rt_away_parse_duration (end, error);
      if (until == 0)
        return FALSE;
    }
  return rt_away_turn_on (self->away, until, error);
}

static void
apply_cb (RtAwayDialog *self)
{
  g_autoptr (GError) error = NULL;

  if (rt_switch_row_get_active (self->switch_row) ? turn_on (self, &error)
                                                  : rt_away_turn_off (self->away, &error))
    return;
  rt_show_error (GTK_WIDGET (self), _ ("Cannot Change Away Mode"), error);
  update (self);
}

static void
end_cb (RtAwayDialog *self)
{
  rt_switch_row_show (self->switch_row, TRUE);
  apply_cb (self);
}

void
rt_away_dialog_present (GtkWindow *parent, RtAway *away)
{
  RtAwayDialog *self = g_object_new (RT_TYPE_AWAY_DIALOG, "transient-for", parent, NULL);
  g_auto (GStrv) rules = rt_away_dup_rules ();

  self->away = away;
  rt_dialog_window_set_size (self, WIDTH, HEIGHT);
  for (guint i = 0; rules[i] != NULL; i++)
    add_row (self->rules, rules[i], NULL);
  g_signal_connect_object (away, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
rt_away_dialog_class_init (RtAwayDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RT_TYPE_SWITCH_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/away/dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, switch_row);
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, end);
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, entry);
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, log_group);
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, log);
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, commands);
  gtk_widget_class_bind_template_child (widget_class, RtAwayDialog, rules);
  gtk_widget_class_bind_template_callback (widget_class, apply_cb);
  gtk_widget_class_bind_template_callback (widget_class, end_cb);
  gtk_widget_class_bind_template_callback (widget_class, typed_cb);
}

static void
rt_away_dialog_init (RtAwayDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
