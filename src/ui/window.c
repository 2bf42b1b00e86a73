#include "ui/window.h"

#include "ui/about.h"
#include "ui/away/away.h"
#include "ui/shortcuts.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/header.h"
#include "ui/widgets/split.h"

#include <glib/gi18n.h>

#define DEFAULT_WIDTH 1240
#define DEFAULT_HEIGHT 780
#define MAX_SIZE 16384

struct _RtWindow
{
  AdwApplicationWindow parent_instance;
  RtEngine *engine;
  RtSplit *split;
  GtkListBox *sidebar;
  GtkStack *stack;
  RtAwayBar *away_bar;
  GtkWidget *demo_notice;
  GtkMenuButton *menu_button;
  GMenuModel *main_menu;
};

G_DEFINE_FINAL_TYPE (RtWindow, rt_window, ADW_TYPE_APPLICATION_WINDOW)

static GtkWidget *
visit (RtWindow *self, GtkListBoxRow *row, const RtPage *page)
{
  GtkWidget *previous = gtk_stack_get_visible_child (self->stack);
  GtkWidget *widget = gtk_stack_get_child_by_name (self->stack, page->id);

  if (widget == NULL)
    gtk_stack_add_named (self->stack, widget = page->create (self->engine), page->id);
  gtk_widget_show (widget);
  gtk_stack_set_visible_child (self->stack, widget);

  /* GTK 4.8 would go on offering it to screen readers. */
  if (previous != NULL && previous != widget)
    gtk_widget_hide (previous);
  gtk_list_box_select_row (self->sidebar, row);
  rt_split_show_detail (self->split);
  return widget;
}

static void
show (RtWindow *self, const char *page_id, const char *item)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->sidebar, i)) != NULL; i++)
    {
      const RtPage *page = g_object_get_data (G_OBJECT (row), "page");
      GtkWidget *widget = g_str_equal (page->id, page_id) ? visit (self, row, page) : NULL;

      if (widget != NULL && item != NULL && page->show != NULL)
        page->show (widget, item);
    }
}

static void
show_page_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  show (self, g_variant_get_string (id, NULL), NULL);
}

static void
show_item_cb (GSimpleAction *action, GVariant *ids, gpointer self)
{
  const char *page;
  const char *item;

  g_variant_get (ids, "(&s&s)", &page, &item);
  show (self, page, item);
}

static void
show_agent_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  show (self, rt_agents_page.id, g_variant_get_string (id, NULL));
}

/* Runs the action of the same name on the Agents page. */
static void
forward_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RtWindow *self = data;
  g_autofree char *name = g_strconcat ("agents.", g_action_get_name (G_ACTION (action)), NULL);

  show (self, rt_agents_page.id, NULL);
  gtk_widget_activate_action_variant (gtk_stack_get_visible_child (self->stack), name, NULL);
}

static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rt_shortcuts_present (self);
}

/* GTK's own F10 does nothing while the menu's button is put away with the sidebar. */
static void
main_menu_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RtWindow *self = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (self->menu_button)))
    gtk_menu_button_popup (self->menu_button);
  else
    rt_split_show_list (self->split);
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rt_about_present (self);
}

static void
away_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rt_away_dialog_present (self, rt_engine_get_away (RT_WINDOW (self)->engine));
}

static const GActionEntry actions[] = {
  { "show-page", show_page_cb, "s" },
  { "show-item", show_item_cb, "(ss)" },
  { "show-agent", show_agent_cb, "s" },
  { "shown-agent", .state = "''" },
  { "new-task", forward_cb },
  { "next-waiting", forward_cb },
  { "shortcuts", shortcuts_cb },
  { "main-menu", main_menu_cb },
  { "about", about_cb },
  { "away", away_cb },
};

static void
add_page (RtWindow *self, const RtPage *page)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 3, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *badge = rt_badge_new ();

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (page->icon));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", _ (page->title), "xalign",
                                               0.0, "hexpand", TRUE, NULL));
  gtk_box_append (GTK_BOX (box), badge);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (page->title), -1);
  g_object_set_data (G_OBJECT (row), "page", (gpointer) page);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", page->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.show-page");
  gtk_list_box_append (self->sidebar, row);
  if (page->bind_badge != NULL)
    page->bind_badge (self->engine, badge);
}

static int
read_length (JsonObject *size, const char *key, int fallback)
{
  gint64 length = rt_json_int (size, key);

  return length > 0 && length <= MAX_SIZE ? length : fallback;
}

static void
restore_size (RtWindow *self)
{
  JsonObject *size = rt_settings_get_section (rt_engine_get_settings (self->engine), "window");

  g_object_set (self, "default-width", read_length (size, "width", DEFAULT_WIDTH), "default-height",
                read_length (size, "height", DEFAULT_HEIGHT), "maximized",
                rt_json_bool (size, "maximized"), NULL);
}

static void
save_size (RtWindow *self)
{
  g_autoptr (JsonObject) size = NULL;
  int width;
  int height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  size = rt_json_build ("width", rt_json_of_int (width), "height", rt_json_of_int (height),
                        "maximized", rt_json_of_bool (gtk_window_is_maximized (GTK_WINDOW (self))),
                        NULL);
  rt_settings_set_section_later (rt_engine_get_settings (self->engine), "window", size);
}

/* A demo has nothing to keep running for. */
static gboolean
close_demo_cb (GtkWidget *self)
{
  gtk_widget_activate_action (self, "app.quit", NULL);
  return GDK_EVENT_STOP;
}

static void
rt_window_class_init (RtWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RT_TYPE_AWAY_BAR);
  g_type_ensure (RT_TYPE_HEADER);
  g_type_ensure (RT_TYPE_SPLIT);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, RtWindow, split);
  gtk_widget_class_bind_template_child (widget_class, RtWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, RtWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, RtWindow, away_bar);
  gtk_widget_class_bind_template_child (widget_class, RtWindow, demo_notice);
  gtk_widget_class_bind_template_child (widget_class, RtWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, RtWindow, main_menu);
}

/* On first use, since building a menu would hold up the first frame. */
static void
make_menu_cb (GtkMenuButton *button, gpointer menu)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, menu);
}

static void
rt_window_init (RtWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, make_menu_cb, self->main_menu, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

GtkWindow *
rt_window_new (GtkApplication *application, RtEngine *engine)
{
  RtWindow *self = g_object_new (RT_TYPE_WINDOW, "application", application, NULL);

  self->engine = engine;
  rt_away_bar_bind (self->away_bar, rt_engine_get_away (engine));
  restore_size (self);
  if (g_getenv ("RATCHET_DEMO") != NULL)
    {
      gtk_widget_show (self->demo_notice);
      g_signal_connect (self, "close-request", G_CALLBACK (close_demo_cb), NULL);
    }
  g_signal_connect (self, "unmap", G_CALLBACK (save_size), NULL);
  for (guint i = 0; rt_pages[i] != NULL; i++)
    add_page (self, rt_pages[i]);
  show (self, rt_agents_page.id, NULL);
  return GTK_WINDOW (self);
}
