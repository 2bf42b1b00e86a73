#include "ui/widgets/choice-row.h"

#include "base/text.h"

#define WIDTH_CHARS 34
#define WHOLE_CHARS 20

static gboolean
is_chosen (gpointer item, GObject *choice, GObject *chosen)
{
  return choice == chosen;
}

/* The mark that a combo row's own list has. */
static GtkWidget *
mark_new (GtkListItem *item, AdwComboRow *row)
{
  GtkWidget *mark = g_object_new (GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", NULL);
  GtkExpression *operands[] = {
    gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"),
    gtk_property_expression_new (ADW_TYPE_COMBO_ROW, gtk_object_expression_new (G_OBJECT (row)),
                                 "selected-item"),
  };

  gtk_expression_bind (gtk_cclosure_expression_new (G_TYPE_BOOLEAN, NULL, G_N_ELEMENTS (operands),
                                                    operands, G_CALLBACK (is_chosen), NULL, NULL),
                       mark, "visible", item);
  return mark;
}

/* `row` is NULL for the choice that the row itself shows. */
static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item, AdwComboRow *row)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  for (guint i = 0; i < 2; i++)
    gtk_box_append (GTK_BOX (texts),
                    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", WIDTH_CHARS, NULL));
  gtk_widget_set_css_classes (gtk_widget_get_last_child (texts),
                              (const char *[]){ "caption", "dim-label", NULL });
  gtk_widget_set_valign (texts, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), texts);
  if (row != NULL)
    gtk_box_append (GTK_BOX (box), mark_new (item, row));
  gtk_list_item_set_child (item, box);
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *texts = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkStringObject *choice = gtk_list_item_get_item (item);
  const char *title = gtk_string_object_get_string (choice);
  const char *detail = g_object_get_data (G_OBJECT (choice), "detail");

  g_object_set (
      gtk_widget_get_first_child (texts), "label", title, "ellipsize",
      g_utf8_strlen (title, -1) > WHOLE_CHARS ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
  g_object_set (gtk_widget_get_last_child (texts), "label", detail, "visible",
                !rt_text_is_blank (detail), NULL);
}

static GtkListItemFactory *
factory_new (AdwComboRow *row)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), row);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  return factory;
}

void
rt_choice_row_prepare (AdwComboRow *row)
{
  g_autoptr (GtkListItemFactory) shown = factory_new (NULL);
  g_autoptr (GtkListItemFactory) listed = factory_new (row);

  g_object_set (row, "factory", shown, "list-factory", listed, NULL);
}

void
rt_choice_row_fill (AdwComboRow *row, JsonArray *choices, RtChoiceFunc title, RtChoiceFunc detail)
{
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
  rt_choice_row_prepare (row);
  adw_combo_row_set_model (row, G_LIST_MODEL (store));
}

JsonObject *
rt_choice_row_get_chosen (AdwComboRow *row)
{
  GObject *item = adw_combo_row_get_selected_item (row);

  return item != NULL ? g_object_get_data (item, "choice") : NULL;
}
