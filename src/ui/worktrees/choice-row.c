#include "ui/worktrees/choice-row.h"

#include "base/text.h"

#define WIDTH_CHARS 34

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  for (guint i = 0; i < 2; i++)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", WIDTH_CHARS, NULL));
  gtk_widget_set_css_classes (gtk_widget_get_last_child (box),
                              (const char *[]){ "caption", "dim-label", NULL });
  gtk_widget_set_valign (box, GTK_ALIGN_CENTER);
  gtk_list_item_set_child (item, box);
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkStringObject *choice = gtk_list_item_get_item (item);
  const char *detail = g_object_get_data (G_OBJECT (choice), "detail");

  g_object_set (gtk_widget_get_first_child (box), "label", gtk_string_object_get_string (choice),
                NULL);
  g_object_set (gtk_widget_get_last_child (box), "label", detail, "visible", *detail != '\0', NULL);
}

void
rt_choice_row_fill (AdwComboRow *row, JsonArray *choices, RtChoiceFunc title, RtChoiceFunc detail)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GListStore) store = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  for (guint i = 0; i < rt_json_length (choices); i++)
    {
      JsonObject *choice = rt_json_object_at (choices, i);
      g_autofree char *first = title (choice);
      g_autofree char *second = detail (choice);
      g_autofree char *revealed = rt_text_reveal_line (first);
      g_autoptr (GObject) item = G_OBJECT (gtk_string_object_new (revealed));

      g_object_set_data_full (item, "detail", rt_text_reveal_line (second), g_free);
      g_object_set_data_full (item, "choice", json_object_ref (choice),
                              (GDestroyNotify) json_object_unref);
      if (first != NULL)
        g_list_store_append (store, item);
    }
  g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  g_object_set (row, "factory", factory, "model", store, NULL);
}

JsonObject *
rt_choice_row_get_chosen (AdwComboRow *row)
{
  GObject *item = adw_combo_row_get_selected_item (row);

  return item != NULL ? g_object_get_data (item, "choice") : NULL;
}
