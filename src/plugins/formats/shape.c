#include "plugins/formats/shape.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define MAX_WORD 40

gboolean
rt_shape_fail (GError **error, const char *path, const char *key, const char *format, ...)
{
  g_autofree char *joined = g_strconcat (path, *path != '\0' && key != NULL ? "." : "", key, NULL);
  g_autofree char *field = rt_text_summarize (joined, 120);
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  return rt_fail (error, RT_ERROR_INVALID, "%s: %s", field, message);
}

static gboolean
is_words (JsonNode *node)
{
  JsonArray *words = rt_json_node_array (node);

  for (guint i = 0; i < rt_json_length (words); i++)
    if (rt_json_string_at (words, i) == NULL)
      return FALSE;
  return rt_json_length (words) > 0;
}

gboolean
rt_shape_check (JsonNode *node, RtShape shape, const char *path, const char *key, GError **error)
{
  GType type = json_node_get_value_type (node);
  const struct
  {
    gboolean holds;
    const char *demand;
  } shapes[] = {
    [RT_SHAPE_ANY] = { TRUE },
    [RT_SHAPE_STRING] = { type == G_TYPE_STRING, N_ ("must be a string") },
    [RT_SHAPE_TEXT] = { type == G_TYPE_STRING && !rt_text_is_blank (json_node_get_string (node)),
                        N_ ("must be a non-empty string") },
    [RT_SHAPE_NUMBER] = { type == G_TYPE_INT64 || type == G_TYPE_DOUBLE, N_ ("must be a number") },
    [RT_SHAPE_BOOLEAN] = { type == G_TYPE_BOOLEAN, N_ ("must be true or false") },
    [RT_SHAPE_OBJECT] = { JSON_NODE_HOLDS_OBJECT (node), N_ ("must be an object") },
    [RT_SHAPE_ARRAY] = { JSON_NODE_HOLDS_ARRAY (node), N_ ("must be an array") },
    [RT_SHAPE_WORDS] = { is_words (node), N_ ("must be a non-empty array of strings") },
  };

  return shapes[shape].holds || rt_shape_fail (error, path, key, "%s", _ (shapes[shape].demand));
}

/* The edit distance of two words shorter than MAX_WORD, whatever their case. */
static guint
measure_distance (const char *a, const char *b)
{
  guint row[MAX_WORD];
  gsize length = strlen (b);

  for (guint j = 0; j <= length; j++)
    row[j] = j;
  for (; *a != '\0'; a++)
    {
      guint diagonal = row[0]++;

      for (guint j = 1; j <= length; j++)
        {
          guint replaced = diagonal + (g_ascii_tolower (*a) != g_ascii_tolower (b[j - 1]));

          diagonal = row[j];
          row[j] = MIN (replaced, MIN (row[j], row[j - 1]) + 1);
        }
    }
  return row[length];
}

static char *
advise (const char *word, const char *const *choices)
{
  g_autofree char *all = g_strjoinv (", ", (GStrv) choices);
  const char *nearest = NULL;
  guint limit = strlen (word) < 4 ? 1 : strlen (word) < 9 ? 2 : 3;

  for (guint i = 0; strlen (word) < MAX_WORD && choices[i] != NULL; i++)
    {
      guint distance = measure_distance (choices[i], word);

      if (distance < limit || (distance == limit && nearest == NULL))
        {
          nearest = choices[i];
          limit = distance;
        }
    }
  if (nearest != NULL)
    return g_strdup_printf (_ ("Did you mean “%s”?"), nearest);
  return g_strdup_printf (_ ("It can be: %s"), all);
}

gboolean
rt_shape_check_choice (JsonNode *node, const char *const *choices, const char *path,
                       const char *key, GError **error)
{
  const char *word = rt_json_node_string (node);
  g_autofree char *advice = NULL;
  g_autofree char *shown = NULL;

  if (!rt_shape_check (node, RT_SHAPE_STRING, path, key, error))
    return FALSE;
  if (g_strv_contains (choices, word))
    return TRUE;
  advice = advise (word, choices);
  shown =
      strlen (word) < MAX_WORD ? rt_text_reveal_line (word) : rt_text_summarize (word, MAX_WORD);
  return rt_shape_fail (error, path, key, _ ("“%s” is unknown. %s"), shown, advice);
}

static gboolean
check_no_others (JsonObject *object, const RtField *fields, const char *path, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GList) keys = rt_json_list_keys (object);

  for (const RtField *field = fields; field->name != NULL; field++)
    g_ptr_array_add (names, (gpointer) field->name);
  for (GList *key = keys; key != NULL; key = key->next)
    if (!g_strv_contains ((const char *const *) names->pdata, key->data))
      {
        g_autofree char *advice = advise (key->data, (const char *const *) names->pdata);

        return rt_shape_fail (error, path, key->data, _ ("unknown field. %s"), advice);
      }
  return TRUE;
}

gboolean
rt_shape_check_fields (JsonNode *node, const RtField *fields, const char *path, GError **error)
{
  if (!rt_shape_check (node, RT_SHAPE_OBJECT, path, NULL, error)
      || !check_no_others (json_node_get_object (node), fields, path, error))
    return FALSE;
  for (const RtField *field = fields; field->name != NULL; field++)
    {
      JsonNode *value = json_object_get_member (json_node_get_object (node), field->name);

      if (value == NULL && field->required)
        return rt_shape_fail (error, path, field->name, _ ("is required"));
      if (value != NULL
          && !(field->choices != NULL
                   ? rt_shape_check_choice (value, field->choices, path, field->name, error)
                   : rt_shape_check (value, field->shape, path, field->name, error)))
        return FALSE;
    }
  return TRUE;
}
