/* Which files Node would load. */
#include "base/error.h"
#include "base/paths.h"
#include "plugins/codework/module.h"

#include <glib/gi18n.h>

static gboolean
is_file (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

char *
rt_module_find_source (const char *path)
{
  static const char *const endings[] = { ".ts", ".js", "/index.ts", "/index.js" };
  g_autofree char *typed = g_strdup (path);

  /* TypeScript imports ./a.ts as ./a.js. */
  if (!is_file (path) && g_str_has_suffix (path, "js"))
    typed[strlen (typed) - 2] = 't';
  for (guint i = 0; !is_file (typed); i++)
    {
      if (i == G_N_ELEMENTS (endings))
        return NULL;
      g_free (typed);
      typed = g_strconcat (path, endings[i], NULL);
    }
  return g_steal_pointer (&typed);
}

static const char *
pick_export (JsonNode *node)
{
  static const char *const keys[] = { ".", "./plugin", "node", "import", "default", "require" };
  const char *target = rt_json_node_string (node);

  for (guint i = 0;
       target == NULL && node != NULL && JSON_NODE_HOLDS_OBJECT (node) && i < G_N_ELEMENTS (keys);
       i++)
    target = pick_export (rt_json_member (json_node_get_object (node), keys[i]));
  return target;
}

char *
rt_module_find_entry (const char *folder, JsonObject *package, GError **error)
{
  const char *exported = pick_export (rt_json_member (package, "exports"));
  const char *named = exported != NULL ? exported : rt_json_string (package, "main");
  g_autofree char *path = g_canonicalize_filename (named != NULL ? named : "index", folder);
  g_autofree char *module = g_strconcat (path, ".mjs", NULL);
  char *found = rt_path_is_within (path, folder) ? rt_module_find_source (path) : NULL;

  if (found != NULL)
    return found;
  if (named != NULL)
    rt_fail (
        error, RT_ERROR_INVALID,
        _ ("package.json names %s, which is not in its folder. Build it first: ratchet runs no build."),
        named);
  else if (!is_file (module))
    rt_fail (error, RT_ERROR_INVALID,
             _ ("There is no index.ts or index.js, and no package.json that names another file"));
  else
    return g_steal_pointer (&module);
  return NULL;
}

GStrv
rt_module_list_imports (const char *text, gsize length)
{
  g_autoptr (GRegex) form = g_regex_new (
      "\\b(?:from|import|require|URL)\\s*+\\(?\\s*+(?:/\\*[^*]{0,200}\\*/\\s*+)?[\"'`]([^\"'`\\x00-\\x1f]{1,1024})[\"'`]",
      G_REGEX_RAW, 0, NULL);
  g_autoptr (GStrvBuilder) imports = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match_full (form, text, (gssize) length, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *specifier = g_match_info_fetch (match, 1);

      g_strv_builder_add (imports, specifier);
    }
  return g_strv_builder_end (imports);
}
