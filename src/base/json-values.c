#include "base/json.h"

/* Sums and differences of a few such numbers cannot overflow. */
#define LARGEST_INT ((gint64) 1 << 60)

static gboolean
holds (JsonNode *node, GType type)
{
  return node != NULL && json_node_get_value_type (node) == type;
}

static gboolean
holds_number (JsonNode *node)
{
  return holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE);
}

static JsonNode *
element (JsonArray *array, guint index)
{
  return index < rt_json_length (array) ? json_array_get_element (array, index) : NULL;
}

JsonObject *
rt_json_node_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

JsonArray *
rt_json_node_array (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

GList *
rt_json_list_keys (JsonObject *object)
{
  return object != NULL ? json_object_get_members (object) : NULL;
}

JsonNode *
rt_json_member (JsonObject *object, const char *key)
{
  return object != NULL && key != NULL ? json_object_get_member (object, key) : NULL;
}

const char *
rt_json_node_string (JsonNode *node)
{
  return holds (node, G_TYPE_STRING) ? json_node_get_string (node) : NULL;
}

const char *
rt_json_string (JsonObject *object, const char *key)
{
  return rt_json_node_string (rt_json_member (object, key));
}

gboolean
rt_json_string_is (JsonObject *object, const char *key, const char *value)
{
  return g_strcmp0 (rt_json_string (object, key), value) == 0;
}

gint64
rt_json_int (JsonObject *object, const char *key)
{
  JsonNode *node = rt_json_member (object, key);

  if (holds (node, G_TYPE_INT64))
    return CLAMP (json_node_get_int (node), -LARGEST_INT, LARGEST_INT);
  return (gint64) CLAMP (rt_json_double (object, key), -LARGEST_INT, LARGEST_INT);
}

double
rt_json_double (JsonObject *object, const char *key)
{
  JsonNode *node = rt_json_member (object, key);

  return holds_number (node) ? json_node_get_double (node) : 0;
}

gboolean
rt_json_bool (JsonObject *object, const char *key)
{
  JsonNode *node = rt_json_member (object, key);

  return holds (node, G_TYPE_BOOLEAN) && json_node_get_boolean (node);
}

JsonObject *
rt_json_object (JsonObject *object, const char *key)
{
  return rt_json_node_object (rt_json_member (object, key));
}

JsonArray *
rt_json_array (JsonObject *object, const char *key)
{
  return rt_json_node_array (rt_json_member (object, key));
}

guint
rt_json_length (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

const char *
rt_json_string_at (JsonArray *array, guint index)
{
  return rt_json_node_string (element (array, index));
}

JsonObject *
rt_json_object_at (JsonArray *array, guint index)
{
  return rt_json_node_object (element (array, index));
}

GStrv
rt_json_dup_strv (JsonArray *array)
{
  g_autoptr (GStrvBuilder) strings = g_strv_builder_new ();

  for (guint i = 0; i < rt_json_length (array); i++)
    if (rt_json_string_at (array, i) != NULL)
      g_strv_builder_add (strings, rt_json_string_at (array, i));
  return g_strv_builder_end (strings);
}

JsonObject *
rt_json_build (const char *first_key, ...)
{
  JsonObject *object = json_object_new ();
  va_list args;

  va_start (args, first_key);
  for (const char *key = first_key; key != NULL; key = va_arg (args, const char *))
    {
      JsonNode *value = va_arg (args, JsonNode *);

      if (value != NULL)
        json_object_set_member (object, key, value);
    }
  va_end (args);
  return object;
}

JsonNode *
rt_json_null (void)
{
  return json_node_new (JSON_NODE_NULL);
}

JsonNode *
rt_json_of_string (const char *text)
{
  g_autofree char *valid = NULL;

  if (text == NULL)
    return rt_json_null ();
  /* File names, and so git's messages, can be any bytes. */
  if (!g_utf8_validate (text, -1, NULL))
    text = valid = g_utf8_make_valid (text, -1);
  return json_node_init_string (json_node_alloc (), text);
}

JsonNode *
rt_json_of_strv (const char *const *strings)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; strings != NULL && strings[i] != NULL; i++)
    json_array_add_string_element (array, strings[i]);
  return rt_json_take_array (array);
}

JsonNode *
rt_json_of_int (gint64 number)
{
  return json_node_init_int (json_node_alloc (), number);
}

JsonNode *
rt_json_of_double (double number)
{
  return json_node_init_double (json_node_alloc (), number);
}

JsonNode *
rt_json_of_bool (gboolean flag)
{
  return json_node_init_boolean (json_node_alloc (), flag);
}

JsonNode *
rt_json_of_object (JsonObject *object)
{
  if (object == NULL)
    return rt_json_null ();
  return json_node_init_object (json_node_alloc (), object);
}

JsonNode *
rt_json_of_array (JsonArray *array)
{
  if (array == NULL)
    return rt_json_null ();
  return json_node_init_array (json_node_alloc (), array);
}

JsonNode *
rt_json_take_string (char *text)
{
  g_autofree char *taken = text;

  return rt_json_of_string (taken);
}

JsonNode *
rt_json_take_strv (GStrv strings)
{
  g_auto (GStrv) taken = strings;

  return rt_json_of_strv ((const char *const *) taken);
}

JsonNode *
rt_json_take_object (JsonObject *object)
{
  g_autoptr (JsonObject) taken = object;

  return rt_json_of_object (taken);
}

JsonNode *
rt_json_take_array (JsonArray *array)
{
  g_autoptr (JsonArray) taken = array;

  return rt_json_of_array (taken);
}

static void
copy_member_cb (JsonObject *object, const char *key, JsonNode *value, gpointer copy)
{
  json_object_set_member (copy, key, json_node_copy (value));
}

void
rt_json_overlay (JsonObject *object, JsonObject *more)
{
  if (more != NULL)
    json_object_foreach_member (more, copy_member_cb, object);
}

JsonObject *
rt_json_copy (JsonObject *object)
{
  JsonObject *copy = json_object_new ();

  rt_json_overlay (copy, object);
  return copy;
}

JsonObject *
rt_json_pick (JsonObject *object, const char *const *keys)
{
  JsonObject *picked = json_object_new ();

  for (guint i = 0; keys[i] != NULL; i++)
    if (rt_json_member (object, keys[i]) != NULL)
      copy_member_cb (object, keys[i], rt_json_member (object, keys[i]), picked);
  return picked;
}

static JsonNode *
copy_node_deep (JsonNode *node)
{
  JsonArray *array = rt_json_node_array (node);
  JsonArray *copy;

  if (JSON_NODE_HOLDS_OBJECT (node))
    return rt_json_take_object (rt_json_copy_deep (json_node_get_object (node)));
  if (JSON_NODE_HOLDS_NULL (node))
    return rt_json_null ();

  /* A GValue would copy it twice. */
  if (rt_json_node_string (node) != NULL)
    return json_node_init_string (json_node_alloc (), json_node_get_string (node));
  if (array == NULL)
    {
      g_auto (GValue) value = G_VALUE_INIT;
      JsonNode *scalar = json_node_new (JSON_NODE_VALUE);

      json_node_get_value (node, &value);
      json_node_set_value (scalar, &value);
      return scalar;
    }

  copy = json_array_new ();
  for (guint i = 0; i < rt_json_length (array); i++)
    json_array_add_element (copy, copy_node_deep (element (array, i)));
  return rt_json_take_array (copy);
}

JsonObject *
rt_json_copy_deep (JsonObject *object)
{
  g_autoptr (GList) keys = rt_json_list_keys (object);
  JsonObject *copy = json_object_new ();

  for (GList *key = keys; key != NULL; key = key->next)
    json_object_set_member (copy, key->data, copy_node_deep (rt_json_member (object, key->data)));
  return copy;
}

char *
rt_json_digest (JsonObject *object)
{
  g_autofree char *text = rt_json_print_object (object, FALSE);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}
