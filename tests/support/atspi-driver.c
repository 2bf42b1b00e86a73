/* Sees and works a desktop as a screen reader would, for desktop.mjs. Each line of input is a JSON
 * request, {"op", "id", …}, and gets one line: {"value"} or {"error"}. */
#include "base/error.h"
#include "base/json.h"

#include <atspi/atspi.h>
#include <stdio.h>

/* Every node that was ever described, by its id. */
static GHashTable *nodes;

static JsonNode *
describe_states (AtspiAccessible *node)
{
  g_autoptr (GEnumClass) names = g_type_class_ref (ATSPI_TYPE_STATE_TYPE);
  g_autoptr (GObject) set = G_OBJECT (atspi_accessible_get_state_set (node));
  JsonArray *states = json_array_new ();

  for (guint i = 0; i < names->n_values; i++)
    if (ATSPI_STATE_SET (set)->states & ((gint64) 1 << names->values[i].value))
      json_array_add_string_element (states, names->values[i].value_nick);
  return rt_json_take_array (states);
}

/* With `pid`, only the children of that process. A node may go while it is read; it then has no
 * name and no children. */
static JsonNode *
describe (AtspiAccessible *node, guint pid)
{
  AtspiObject *object = ATSPI_OBJECT (node);
  char *id = g_strconcat (object->app ? object->app->bus_name : "", object->path, NULL);
  g_autofree char *role = atspi_role_get_name (atspi_accessible_get_role (node, NULL));
  g_autofree char *name = atspi_accessible_get_name (node, NULL);
  int count = atspi_accessible_get_child_count (node, NULL);
  JsonArray *children = json_array_new ();

  for (int i = 0; i < count; i++)
    {
      g_autoptr (GObject) child = G_OBJECT (atspi_accessible_get_child_at_index (node, i, NULL));

      if (child != NULL
          && (pid == 0 || atspi_accessible_get_process_id (ATSPI_ACCESSIBLE (child), NULL) == pid))
        json_array_add_element (children, describe (ATSPI_ACCESSIBLE (child), 0));
    }
  g_hash_table_replace (nodes, id, g_object_ref (node));
  return rt_json_take_object (rt_json_build (
      "id", rt_json_of_string (id), "role", rt_json_of_string (role), "name",
      rt_json_of_string (name ? name : ""), "children", rt_json_take_array (children), NULL));
}

static JsonNode *
read_box (AtspiAccessible *node, GError **error)
{
  g_autofree AtspiRect *box =
      atspi_component_get_extents (ATSPI_COMPONENT (node), ATSPI_COORD_TYPE_WINDOW, error);

  return rt_json_take_object (
      rt_json_build ("x", rt_json_of_int (box->x), "y", rt_json_of_int (box->y), "width",
                     rt_json_of_int (box->width), "height", rt_json_of_int (box->height), NULL));
}

/* GTK 4.8 gives no text for an end of -1. */
static JsonNode *
read_text (AtspiText *node, GError **error)
{
  g_autofree char *text =
      atspi_text_get_text (node, 0, atspi_text_get_character_count (node, NULL), error);

  return rt_json_of_string (text);
}

static JsonNode *
perform (JsonObject *request, GError **error)
{
  const char *id = rt_json_string (request, "id");
  AtspiAccessible *node = id ? g_hash_table_lookup (nodes, id) : atspi_get_desktop (0);

  atspi_accessible_clear_cache (node);
  if (rt_json_string_is (request, "op", "tree"))
    return describe (node, rt_json_int (request, "pid"));
  if (rt_json_string_is (request, "op", "states"))
    return describe_states (node);
  if (rt_json_string_is (request, "op", "box"))
    return read_box (node, error);
  if (rt_json_string_is (request, "op", "text"))
    return read_text (ATSPI_TEXT (node), error);
  if (rt_json_string_is (request, "op", "set-text"))
    return rt_json_of_bool (atspi_editable_text_set_text_contents (
        ATSPI_EDITABLE_TEXT (node), rt_json_string (request, "text"), error));
  return rt_json_of_bool (atspi_action_do_action (ATSPI_ACTION (node), 0, error));
}

int
main (void)
{
  g_autofree char *line = NULL;
  size_t size = 0;

  nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  atspi_init ();
  atspi_set_timeout (60000, 60000);
  while (getline (&line, &size, stdin) > 0)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (JsonObject) request = rt_json_parse_object (line, -1, NULL);
      JsonNode *value = perform (request, &error);
      g_autoptr (JsonObject) reply = rt_json_build (
          "value", value, "error", error ? rt_json_of_string (error->message) : NULL, NULL);
      g_autofree char *text = rt_json_print_object (reply, FALSE);

      puts (text);
      fflush (stdout);
    }
  return 0;
}
