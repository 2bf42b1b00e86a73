/* Sees and works a desktop as a screen reader would, for desktop.mjs. Each line of input is a JSON
 * request, {"op", "id", …}, and gets one line: {"value"} or {"error"}. A node's id is its bus name
 * followed by its object path. */
#include "base/json.h"

#include <atspi/atspi.h>
#include <gio/gio.h>
#include <stdio.h>

#define ATSPI "org.a11y.atspi."
#define DESKTOP ATSPI "Registry/org/a11y/atspi/accessible/root"

typedef void (*ReplyFunc) (JsonObject *into, GVariant *reply);

typedef struct
{
  JsonObject *into;
  ReplyFunc replied;
} Call;

static GDBusConnection *bus;
static GError *failure;
static guint pending;

static void
replied_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Call *call = user_data;
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_finish (bus, result, failure == NULL ? &failure : NULL);

  if (reply != NULL)
    call->replied (call->into, reply);
  pending--;
}

/* Calls go out side by side: on a busy machine, a thousand round trips in a row take seconds. */
static void
ask (const char *id, const char *interface, const char *method, GVariant *arguments,
     ReplyFunc replied, JsonObject *into)
{
  const char *path = strchr (id, '/');
  g_autofree char *name = g_strndup (id, path - id);

  pending++;
  g_dbus_connection_call (bus, name, path, interface, method, arguments, NULL, 0, 60000, NULL,
                          replied_cb, g_memdup2 (&(Call){ into, replied }, sizeof (Call)));
}

static void
settle (void)
{
  while (pending > 0)
    g_main_context_iteration (NULL, TRUE);
}

static void
role_cb (JsonObject *node, GVariant *reply)
{
  g_autofree char *name = NULL;
  guint role;

  g_variant_get (reply, "(u)", &role);
  name = atspi_role_get_name (role);
  json_object_set_string_member (node, "role", name);
}

static void
name_cb (JsonObject *node, GVariant *reply)
{
  g_autoptr (GVariant) name = NULL;

  g_variant_get (reply, "(v)", &name);
  json_object_set_string_member (node, "name", g_variant_get_string (name, NULL));
}

static JsonObject *describe (const char *id);

static void
children_cb (JsonObject *node, GVariant *reply)
{
  g_autoptr (GVariantIter) children = NULL;
  const char *name;
  const char *path;

  g_variant_get (reply, "(a(so))", &children);
  while (g_variant_iter_next (children, "(&s&o)", &name, &path))
    {
      g_autofree char *id = g_strconcat (name, path, NULL);

      json_array_add_object_element (json_object_get_array_member (node, "children"),
                                     describe (id));
    }
}

/* Fills in as the replies arrive. A node that goes meanwhile has no name and no children. */
static JsonObject *
describe (const char *id)
{
  JsonObject *node = rt_json_build ("id", rt_json_of_string (id), "role", rt_json_of_string (""),
                                    "name", rt_json_of_string (""), "children",
                                    rt_json_take_array (json_array_new ()), NULL);

  ask (id, ATSPI "Accessible", "GetChildren", NULL, children_cb, node);
  ask (id, ATSPI "Accessible", "GetRole", NULL, role_cb, node);
  ask (id, "org.freedesktop.DBus.Properties", "Get",
       g_variant_new ("(ss)", ATSPI "Accessible", "Name"), name_cb, node);
  return node;
}

static void
pid_cb (JsonObject *node, GVariant *reply)
{
  guint pid;

  g_variant_get (reply, "(u)", &pid);
  json_object_set_int_member (node, "pid", pid);
}

/* With `pid`, only the program with that process id. */
static JsonNode *
describe_desktop (gint64 pid)
{
  JsonObject *desktop = describe (DESKTOP);
  JsonArray *programs = json_object_get_array_member (desktop, "children");

  settle ();
  for (guint i = json_array_get_length (programs); pid != 0 && i-- > 0;)
    {
      JsonObject *program = json_array_get_object_element (programs, i);
      const char *id = rt_json_string (program, "id");

      ask ("org.freedesktop.DBus/", "org.freedesktop.DBus", "GetConnectionUnixProcessID",
           g_variant_new ("(@s)", g_variant_new_take_string (g_strndup (id, strcspn (id, "/")))),
           pid_cb, program);
      settle ();
      if (rt_json_int (program, "pid") != pid)
        json_array_remove_element (programs, i);
    }
  g_clear_error (&failure);
  return rt_json_take_object (desktop);
}

static void
states_cb (JsonObject *result, GVariant *reply)
{
  g_autoptr (GEnumClass) names = g_type_class_ref (ATSPI_TYPE_STATE_TYPE);
  g_autoptr (GVariant) words = g_variant_get_child_value (reply, 0);
  gsize count;
  const guint32 *bits = g_variant_get_fixed_array (words, &count, sizeof *bits);
  JsonArray *states = json_object_get_array_member (result, "value");

  for (guint i = 0; i < names->n_values; i++)
    if (bits[names->values[i].value / 32] & (1U << (names->values[i].value % 32)))
      json_array_add_string_element (states, names->values[i].value_nick);
}

static void
box_cb (JsonObject *result, GVariant *reply)
{
  int box[4];

  g_variant_get (reply, "((iiii))", &box[0], &box[1], &box[2], &box[3]);
  json_object_set_object_member (
      result, "value",
      rt_json_build ("x", rt_json_of_int (box[0]), "y", rt_json_of_int (box[1]), "width",
                     rt_json_of_int (box[2]), "height", rt_json_of_int (box[3]), NULL));
}

static void
value_cb (JsonObject *result, GVariant *reply)
{
  g_autoptr (GVariant) value = g_variant_get_child_value (reply, 0);

  json_object_set_member (result, "value", json_gvariant_serialize (value));
}

static void
perform (JsonObject *request, JsonObject *result)
{
  const char *id = rt_json_string (request, "id");

  if (rt_json_string_is (request, "op", "tree"))
    json_object_set_member (result, "value", describe_desktop (rt_json_int (request, "pid")));
  else if (rt_json_string_is (request, "op", "states"))
    {
      json_object_set_array_member (result, "value", json_array_new ());
      ask (id, ATSPI "Accessible", "GetState", NULL, states_cb, result);
    }
  else if (rt_json_string_is (request, "op", "box"))
    ask (id, ATSPI "Component", "GetExtents", g_variant_new ("(u)", ATSPI_COORD_TYPE_WINDOW),
         box_cb, result);
  else if (rt_json_string_is (request, "op", "text"))
    {
      /* GTK 4.8 gives no text for an end of -1. */
      ask (id, "org.freedesktop.DBus.Properties", "Get",
           g_variant_new ("(ss)", ATSPI "Text", "CharacterCount"), value_cb, result);
      settle ();
      ask (id, ATSPI "Text", "GetText",
           g_variant_new ("(ii)", 0, (int) rt_json_int (result, "value")), value_cb, result);
    }
  else if (rt_json_string_is (request, "op", "set-text"))
    ask (id, ATSPI "EditableText", "SetTextContents",
         g_variant_new ("(s)", rt_json_string (request, "text")), value_cb, result);
  else
    ask (id, ATSPI "Action", "DoAction", g_variant_new ("(i)", 0), value_cb, result);
  settle ();
}

int
main (void)
{
  g_autofree char *line = NULL;
  size_t size = 0;

  bus =
      g_dbus_connection_new_for_address_sync (g_getenv ("AT_SPI_BUS_ADDRESS"),
                                              G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT
                                                  | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                              NULL, NULL, NULL);
  while (bus != NULL && getline (&line, &size, stdin) > 0)
    {
      g_autoptr (JsonObject) request = rt_json_parse_object (line, -1, NULL);
      g_autoptr (JsonObject) result = json_object_new ();
      g_autofree char *text = NULL;

      perform (request, result);
      if (failure != NULL)
        json_object_set_string_member (result, "error", failure->message);
      g_clear_error (&failure);
      text = rt_json_print_object (result, FALSE);
      puts (text);
      fflush (stdout);
    }
  return bus == NULL;
}
