#include "desktop/tray-menu.h"

#define INTERFACE "com.canonical.dbusmenu"

static const char introspection[] =
    "<node><interface name='" INTERFACE "'>"
    "<property name='Version' type='u' access='read'/>"
    "<property name='Status' type='s' access='read'/>"
    "<method name='GetLayout'><arg type='i'/><arg type='i'/><arg type='as'/>"
    "<arg type='u' direction='out'/><arg type='(ia{sv}av)' direction='out'/></method>"
    "<method name='GetGroupProperties'><arg type='ai'/><arg type='as'/>"
    "<arg type='a(ia{sv})' direction='out'/></method>"
    "<method name='Event'><arg type='i'/><arg type='s'/><arg type='v'/><arg type='u'/></method>"
    "<method name='EventGroup'><arg type='a(isvu)'/><arg type='ai' direction='out'/></method>"
    "<method name='AboutToShow'><arg type='i'/><arg type='b' direction='out'/></method>"
    "<method name='AboutToShowGroup'><arg type='ai'/>"
    "<arg type='ai' direction='out'/><arg type='ai' direction='out'/></method>"
    "<signal name='LayoutUpdated'><arg type='u'/><arg type='i'/></signal>"
    "</interface></node>";

/* An id stands for one wording and one action for good. So a late click cannot hit another item,
 * and a panel's copy of an item is never out of date. */
typedef struct
{
  int id;
  char *label;
  char *action;
  char *target;
} Item;

struct _RtTrayMenu
{
  GDBusConnection *bus;
  GActionGroup *actions;
  GArray *items;
  GArray *draft;
  int last_id;
  guint revision;
  guint registration;
};

static void
item_clear (gpointer data)
{
  Item *item = data;

  g_free (item->label);
  g_free (item->action);
  g_free (item->target);
}

static GArray *
items_new (void)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  g_array_set_clear_func (items, item_clear);
  return items;
}

static const Item *
find (GArray *items, int id)
{
  for (guint i = 0; i < items->len; i++)
    if (g_array_index (items, Item, i).id == id)
      return &g_array_index (items, Item, i);
  return NULL;
}

void
rt_tray_menu_add (RtTrayMenu *self, const char *label, const char *action, const char *target)
{
  Item added = { 0, g_strdup (label), g_strdup (action), g_strdup (target) };

  for (guint i = 0; added.id == 0 && i < self->items->len; i++)
    {
      const Item *old = &g_array_index (self->items, Item, i);

      if (g_strcmp0 (old->label, label) == 0 && g_strcmp0 (old->action, action) == 0
          && g_strcmp0 (old->target, target) == 0 && find (self->draft, old->id) == NULL)
        added.id = old->id;
    }
  if (added.id == 0)
    added.id = ++self->last_id;
  g_array_append_val (self->draft, added);
}

void
rt_tray_menu_commit (RtTrayMenu *self)
{
  g_autoptr (GArray) before = self->items;
  gboolean same = before->len == self->draft->len;

  self->items = self->draft;
  self->draft = items_new ();
  for (guint i = 0; same && i < before->len; i++)
    same = g_array_index (before, Item, i).id == g_array_index (self->items, Item, i).id;
  if (!same)
    g_dbus_connection_emit_signal (self->bus, NULL, RT_TRAY_MENU_PATH, INTERFACE, "LayoutUpdated",
                                   g_variant_new ("(ui)", ++self->revision, 0), NULL);
}

/* NULL is the root. */
static GVariant *
describe (const Item *item)
{
  g_autoptr (GString) label = NULL;

  if (item == NULL)
    return g_variant_new_parsed ("{'children-display': <'submenu'>}");
  if (item->label == NULL)
    return g_variant_new_parsed ("{'type': <'separator'>}");

  /* A single one marks the key that picks the item. */
  label = g_string_new (item->label);
  g_string_replace (label, "_", "__", 0);
  return g_variant_new_parsed ("{'label': <%s>, 'enabled': <%b>}", label->str,
                               item->action != NULL);
}

static GVariant *
get_layout (RtTrayMenu *self, GVariant *args)
{
  GVariantBuilder children = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));
  int parent;
  int depth;

  g_variant_get (args, "(iias)", &parent, &depth, NULL);
  for (guint i = 0; parent == 0 && depth != 0 && i < self->items->len; i++)
    {
      const Item *item = &g_array_index (self->items, Item, i);

      g_variant_builder_add (&children, "v",
                             g_variant_new ("(i@a{sv}av)", item->id, describe (item), NULL));
    }
  return g_variant_new ("(u(i@a{sv}av))", self->revision, parent,
                        describe (find (self->items, parent)), &children);
}

static GVariant *
get_group_properties (RtTrayMenu *self, GVariant *args)
{
  GVariantBuilder found = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ia{sv})"));
  g_autoptr (GVariant) wanted = g_variant_get_child_value (args, 0);
  gsize count;
  const gint32 *ids = g_variant_get_fixed_array (wanted, &count, sizeof *ids);

  /* No ids means all. */
  for (gsize i = 0; i < (count > 0 ? count : self->items->len); i++)
    {
      int id = count > 0 ? ids[i] : g_array_index (self->items, Item, i).id;

      if (id == 0 || find (self->items, id) != NULL)
        g_variant_builder_add (&found, "(i@a{sv})", id, describe (find (self->items, id)));
    }
  return g_variant_new ("(a(ia{sv}))", &found);
}

static void
take_event (RtTrayMenu *self, GVariant *event)
{
  g_autofree char *action = NULL;
  const Item *item;
  const char *name;
  int id;

  g_variant_get (event, "(i&svu)", &id, &name, NULL, NULL);
  item = find (self->items, id);
  if (item == NULL || item->action == NULL || !g_str_equal (name, "clicked"))
    return;
  action = g_strdup (item->action);
  g_action_group_activate_action (
      self->actions, action, item->target != NULL ? g_variant_new_string (item->target) : NULL);
}

static GVariant *
take_events (RtTrayMenu *self, GVariant *args)
{
  g_autoptr (GVariant) events = g_variant_get_child_value (args, 0);

  for (gsize i = 0; i < g_variant_n_children (events); i++)
    {
      g_autoptr (GVariant) event = g_variant_get_child_value (events, i);

      take_event (self, event);
    }
  return g_variant_new ("(ai)", NULL);
}

static void
method_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
           const char *method, GVariant *args, GDBusMethodInvocation *invocation, gpointer self)
{
  GVariant *reply = NULL;

  if (g_str_equal (method, "GetLayout"))
    reply = get_layout (self, args);
  else if (g_str_equal (method, "GetGroupProperties"))
    reply = get_group_properties (self, args);
  else if (g_str_equal (method, "Event"))
    take_event (self, args);
  else if (g_str_equal (method, "EventGroup"))
    reply = take_events (self, args);
  else if (g_str_equal (method, "AboutToShow"))
    reply = g_variant_new ("(b)", FALSE);
  else
    reply = g_variant_new ("(aiai)", NULL, NULL);
  g_dbus_method_invocation_return_value (invocation, reply);
}

static GVariant *
property_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
             const char *name, GError **error, gpointer self)
{
  return g_str_equal (name, "Version") ? g_variant_new_uint32 (3) : g_variant_new_string ("normal");
}

RtTrayMenu *
rt_tray_menu_new (GDBusConnection *bus, GActionGroup *actions)
{
  static const GDBusInterfaceVTable table = { method_cb, property_cb };
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (introspection, NULL);
  RtTrayMenu *self = g_new0 (RtTrayMenu, 1);

  *self = (RtTrayMenu){ g_object_ref (bus), actions, items_new (), items_new () };
  self->registration = g_dbus_connection_register_object (
      bus, RT_TRAY_MENU_PATH, node->interfaces[0], &table, self, NULL, NULL);
  return self;
}

void
rt_tray_menu_free (RtTrayMenu *self)
{
  g_dbus_connection_unregister_object (self->bus, self->registration);
  g_object_unref (self->bus);
  g_array_unref (self->items);
  g_array_unref (self->draft);
  g_free (self);
}
