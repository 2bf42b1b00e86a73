#include "ui/transcript/todo-list.h"

#include "ui/pages.h"
#include "ui/widgets/box.h"
#include "ui/widgets/fit.h"

#include <glib/gi18n.h>

struct _RtTodoList
{
  GtkBox parent_instance;
  GtkWidget *toggle;
  GtkLabel *progress;
  GtkLabel *current;
  GtkImage *arrow;
  GtkWidget *scroller;
  GtkBox *items;
};

G_DEFINE_FINAL_TYPE (RtTodoList, rt_todo_list, GTK_TYPE_BOX)

static void
toggle_cb (RtTodoList *self)
{
  gboolean opens = !gtk_widget_get_visible (self->scroller);

  gtk_widget_set_visible (self->scroller, opens);
  gtk_widget_set_opacity (GTK_WIDGET (self->current), !opens);
  gtk_image_set_from_icon_name (self->arrow, opens ? "pan-down-symbolic" : "pan-up-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_STATE_EXPANDED, opens,
                               -1);
}

static GtkWidget *
item_new (JsonObject *item)
{
  static const char *const looks[][4] = {
    { "completed", "object-select-symbolic", "dim-label", N_ ("Done") },
    { "in_progress", "radio-checked-symbolic", "accent", N_ ("In progress") },
    { "pending", "radio-symbolic", "dim-label", N_ ("To do") },
  };
  const char *const *look = looks[0];
  const char *text = rt_json_string (item, "text");
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon;

  for (guint i = 1; i < G_N_ELEMENTS (looks) && !rt_json_string_is (item, "status", look[0]); i++)
    look = looks[i];
  icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", look[1], "pixel-size", 14, "valign",
                       GTK_ALIGN_START, "margin-top", 3, NULL);
  gtk_widget_add_css_class (look == looks[0] ? row : icon, look[2]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (look[3]),
                                  -1);
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row), rt_literal_label_new (text, NULL));
  gtk_widget_set_hexpand (gtk_widget_get_last_child (row), TRUE);
  return row;
}

void
rt_todo_list_set_items (RtTodoList *self, JsonArray *items)
{
  g_autofree char *progress = NULL;
  const char *current = NULL;
  guint done = 0;

  rt_box_clear (self->items);
  for (guint i = 0; i < rt_json_length (items); i++)
    {
      JsonObject *item = rt_json_object_at (items, i);

      done += rt_json_string_is (item, "status", "completed");
      if (current == NULL && rt_json_string_is (item, "status", "in_progress"))
        current = rt_json_string (item, "text");
      gtk_box_append (self->items, item_new (item));
    }
  progress = g_strdup_printf (_ ("To-dos: %1$u of %2$u done"), done, rt_json_length (items));
  gtk_label_set_label (self->progress, progress);
  gtk_label_set_label (self->current, current != NULL ? current : "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  progress, -1);
  gtk_widget_set_visible (GTK_WIDGET (self), rt_json_length (items) > 0);
}

static void
rt_todo_list_class_init (RtTodoListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RT_TYPE_FIT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/transcript/todo-list.ui");
  gtk_widget_class_bind_template_child (widget_class, RtTodoList, toggle);
  gtk_widget_class_bind_template_child (widget_class, RtTodoList, progress);
  gtk_widget_class_bind_template_child (widget_class, RtTodoList, current);
  gtk_widget_class_bind_template_child (widget_class, RtTodoList, arrow);
  gtk_widget_class_bind_template_child (widget_class, RtTodoList, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtTodoList, items);
  gtk_widget_class_bind_template_callback (widget_class, toggle_cb);
}

static void
rt_todo_list_init (RtTodoList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
