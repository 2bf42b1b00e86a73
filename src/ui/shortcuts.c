#include "ui/shortcuts.h"

#include "ui/widgets/dialog-window.h"

#include <glib/gi18n.h>

#define WIDTH 480
#define HEIGHT 640

/* One with no keys heads a group. */
static const struct
{
  const char *title;
  const char *keys;
} shortcuts[] = {
  { N_ ("Agents") },
  { N_ ("New task"), "<Control>n" },
  { N_ ("Next agent that needs you"), "<Control>j" },
  { N_ ("Away mode"), "<Control><Shift>a" },
  { N_ ("Search"), "<Control>f" },
  { N_ ("Stop the agent"), "<Control>period" },
  { N_ ("Archive or unarchive"), "<Control>e" },
  { N_ ("Review") },
  { N_ ("Comment on the line"), "Return" },
  { N_ ("Next file"), "<Control>Page_Down" },
  { N_ ("Previous file"), "<Control>Page_Up" },
  { N_ ("Back"), "<Alt>Left" },
  { N_ ("General") },
  { N_ ("Go to a page"), "<Alt>1...5" },
  { N_ ("Main menu"), "F10" },
  { N_ ("Settings"), "<Control>comma" },
  { N_ ("Keyboard shortcuts"), "<Control>question" },
  { N_ ("Close the window"), "<Control>w" },
  { N_ ("Quit; agents work on"), "<Control>q" },
};

static GtkWidget *
row_new (const char *title, const char *keys)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);

  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys,
                                                "valign", GTK_ALIGN_CENTER, NULL));
  return GTK_WIDGET (row);
}

void
rt_shortcuts_present (GtkWindow *parent)
{
  GtkBox *content = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);
  AdwPreferencesGroup *group = NULL;
  GtkWindow *dialog;

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys != NULL)
      adw_preferences_group_add (group, row_new (_ (shortcuts[i].title), shortcuts[i].keys));
    else
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
  gtk_box_append (content, adw_header_bar_new ());
  gtk_box_append (content, GTK_WIDGET (page));
  dialog = g_object_new (RT_TYPE_DIALOG_WINDOW, "transient-for", parent, "title",
                         _ ("Keyboard Shortcuts"), "content", content, NULL);
  rt_dialog_window_set_size (dialog, WIDTH, HEIGHT);
  gtk_window_present (dialog);
}
