#include "transcript/completion.h"

#include "agents/offers.h"

GPtrArray *
rt_complete_command (const char *project_id, const char *text)
{
  GPtrArray *matches = g_ptr_array_new ();
  g_autofree char *typed = NULL;
  JsonArray *commands;
  gsize length;
  guint leading = 0;

  if (project_id == NULL || *text++ != '/')
    return matches;
  length = strcspn (text, " \n");
  if (text[length] != '\0' && !g_str_equal (text + length, " "))
    return matches;
  typed = g_strndup (text, length);
  commands = rt_json_array (rt_offers_get (project_id), "commands");
  for (guint i = 0; i < rt_json_length (commands); i++)
    {
      JsonObject *command = rt_json_object_at (commands, i);
      const char *name = rt_json_string (command, "name");
      const char *found = name != NULL ? strcasestr (name, typed) : NULL;

      if (found == NULL)
        continue;
      if (g_str_equal (name, typed))
        {
          g_ptr_array_insert (matches, 0, command);
          leading++;
        }
      else if (text[length] == '\0')
        g_ptr_array_insert (matches, found == name ? (int) leading++ : -1, command);
    }
  return matches;
}
