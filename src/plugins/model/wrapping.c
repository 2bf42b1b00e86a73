#include "plugins/model/wrapping.h"

#include "base/paths.h"

char *
rt_launch_file_path (const char *agent_id, const char *plugin, const char *kind)
{
  g_autofree char *name = g_strdup_printf ("%s@%s.%s", agent_id, plugin, kind);

  return rt_home_path ("plugin-run", "launches", name, NULL);
}

/* `fallback` is NULL unless the variable has a default. Returning NULL leaves it as it is. */
typedef const char *(*Lookup) (const char *name, const char *fallback, gpointer data);

static char *
replace (const char *text, Lookup lookup, gpointer data)
{
  GString *out = g_string_new (NULL);
  const char *start;

  while ((start = strstr (text, "${")) != NULL)
    {
      gsize length = strcspn (start + 2, "${}");
      g_autofree char *name = g_strndup (start + 2, length);
      char *fallback = strstr (name, ":-");
      const char *value = NULL;

      if (fallback != NULL)
        *fallback = '\0';
      if (start[2 + length] == '}')
        value = lookup (name, fallback != NULL ? fallback + 2 : NULL, data);
      g_string_append_len (out, text, start - text);
      g_string_append (out, value != NULL ? value : "${");
      text = start + (value != NULL ? length + 3 : 2);
    }
  return g_string_free (g_string_append (out, text), FALSE);
}

static const char *
look_in_table (const char *name, const char *fallback, gpointer values)
{
  return fallback == NULL ? g_hash_table_lookup (values, name) : NULL;
}

char *
rt_variables_fill (const char *text, GHashTable *values)
{
  return replace (text, look_in_table, values);
}

static const char *
look_in_environment (const char *name, const char *fallback, gpointer environment)
{
  const char *value = g_environ_getenv (environment, name);

  return value != NULL ? value : fallback;
}

char *
rt_variables_expand (const char *text, GStrv environment)
{
  return replace (text, look_in_environment, environment);
}

typedef struct
{
  GPtrArray *names;
  GHashTable *seen;
} Listing;

static const char *
note_name (const char *name, const char *fallback, gpointer data)
{
  Listing *listing = data;

  if (g_hash_table_add (listing->seen, g_strdup (name)))
    g_ptr_array_add (listing->names, g_strdup (name));
  return NULL;
}

void
rt_variables_list (const char *text, GPtrArray *names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_free (replace (text, note_name, &(Listing){ names, seen }));
}
