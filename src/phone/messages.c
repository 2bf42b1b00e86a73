#include "phone/messages.h"

#include "base/json.h"

#include <glib/gi18n.h>

#define LITERAL "\"((?:[^\"\\\\]|\\\\.)*)\""
#define CALL "\\b(_|C_|ngettext)\\(" LITERAL "(?:, " LITERAL ")?"
#define PLURAL_COUNTS 200

static JsonArray *
list_forms (const char *id, const char *plural)
{
  JsonArray *forms = json_array_new ();
  const char *previous = NULL;

  for (guint count = 0; count < PLURAL_COUNTS; count++)
    {
      const char *text = ngettext (id, plural, count);

      if (g_strcmp0 (text, previous) != 0)
        json_array_add_object_element (forms, rt_json_build ("from", rt_json_of_int (count), "text",
                                                             rt_json_of_string (text), NULL));
      previous = text;
    }
  return forms;
}

static char *
dup_literal (const GMatchInfo *call, int group)
{
  g_autofree char *escaped = g_match_info_fetch (call, group);

  return g_strcompress (escaped != NULL ? escaped : "");
}

static void
add_message (JsonObject *messages, const GMatchInfo *call)
{
  g_autofree char *function = g_match_info_fetch (call, 1);
  g_autofree char *first = dup_literal (call, 2);
  g_autofree char *second = dup_literal (call, 3);
  g_autofree char *id =
      g_str_equal (function, "C_") ? g_strconcat (first, "\004", second, NULL) : g_strdup (first);

  if (g_str_equal (function, "ngettext"))
    json_object_set_array_member (rt_json_object (messages, "plural"), id, list_forms (id, second));
  else if (gettext (id) != id)
    json_object_set_string_member (rt_json_object (messages, "singular"), id, gettext (id));
}

GBytes *
rt_phone_make_messages (GResource *page, const char *folder)
{
  g_autoptr (GRegex) pattern = g_regex_new (CALL, G_REGEX_RAW, 0, NULL);
  g_auto (GStrv) names = g_resource_enumerate_children (page, folder, 0, NULL);
  g_autoptr (JsonObject) messages =
      rt_json_build ("singular", rt_json_take_object (json_object_new ()), "plural",
                     rt_json_take_object (json_object_new ()), NULL);
  g_autofree char *json = NULL;
  char *module;

  for (char **name = names; *name != NULL; name++)
    if (g_str_has_suffix (*name, ".js"))
      {
        g_autofree char *path = g_build_filename (folder, *name, NULL);
        g_autoptr (GBytes) script = g_resource_lookup_data (page, path, 0, NULL);
        g_autoptr (GMatchInfo) call = NULL;

        /* A resource ends with a NUL. */
        for (g_regex_match (pattern, g_bytes_get_data (script, NULL), 0, &call);
             g_match_info_matches (call); g_match_info_next (call, NULL))
          add_message (messages, call);
      }
  json = rt_json_print_object (messages, FALSE);
  module = g_strdup_printf ("export default %s;\n", json);
  return g_bytes_new_take (module, strlen (module));
}
