#pragma once

#include <gio/gio.h>

/* A signal with no result and one argument, or none for G_TYPE_NONE. */
static inline guint
rt_signal_new (const char *name, GType owner, GType argument)
{
  return g_signal_new (name, owner, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       argument != G_TYPE_NONE, argument | G_SIGNAL_TYPE_STATIC_SCOPE);
}

/* Defines a final type that is a GListModel over its member `GPtrArray *items`. */
#define RT_DEFINE_ARRAY_MODEL(TypeName, type_name, ITEM_TYPE)                                      \
  static GType type_name##_get_item_type (GListModel *model) { return ITEM_TYPE; }                 \
  static guint type_name##_get_n_items (GListModel *model)                                         \
  {                                                                                                \
    return ((TypeName *) model)->items->len;                                                       \
  }                                                                                                \
  static gpointer type_name##_get_item (GListModel *model, guint position)                         \
  {                                                                                                \
    GPtrArray *items = ((TypeName *) model)->items;                                                \
    return position < items->len ? g_object_ref (items->pdata[position]) : NULL;                   \
  }                                                                                                \
  static void type_name##_model_init (GListModelInterface *iface)                                  \
  {                                                                                                \
    iface->get_item_type = type_name##_get_item_type;                                              \
    iface->get_n_items = type_name##_get_n_items;                                                  \
    iface->get_item = type_name##_get_item;                                                        \
  }                                                                                                \
  G_DEFINE_FINAL_TYPE_WITH_CODE (                                                                  \
      TypeName, type_name, G_TYPE_OBJECT,                                                          \
      G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, type_name##_model_init))
