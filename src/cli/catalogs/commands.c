#include "cli/commands.h"

#include "cli/output.h"

#include <glib/gi18n.h>

static void
print_catalogs (JsonNode *result)
{
  JsonArray *catalogs = json_node_get_array (result);

  if (rt_json_length (catalogs) == 0)
    rt_print (_ ("No catalog has been added. “ratchet catalog add” takes a link, a git link or a "
                 "folder.\n"));
  for (guint i = 0; i < rt_json_length (catalogs); i++)
    {
      JsonObject *catalog = rt_json_object_at (catalogs, i);
      JsonArray *problems = rt_json_array (catalog, "problems");
      guint count = rt_json_int (catalog, "plugins");

      rt_print_styled (RT_STYLE_BOLD, "%s  ", rt_json_string (catalog, "name"));
      rt_print (ngettext ("%u plugin", "%u plugins", count), count);
      rt_print_styled (RT_STYLE_DIM, "  %s\n", rt_json_string (catalog, "source"));
      for (guint j = 0; j < rt_json_length (problems); j++)
        rt_print_styled (RT_STYLE_WARNING, "  %s\n", rt_json_string_at (problems, j));
    }
}

static gboolean
add (RtCli *cli, GError **error)
{
  g_autofree char *name = NULL;
  const GOptionEntry options[] = { { "name", 0, 0, G_OPTION_ARG_FILENAME, &name,
                                     N_ ("Call it this, instead of its own name"), "NAME" },
                                   { NULL } };

  return rt_cli_parse (cli, options, 1, 1, error)
         && rt_cli_show (cli, "catalogs.add",
                         rt_json_build ("source", rt_json_of_string (cli->words[0]), "cwd",
                                        rt_cli_path (NULL), "name", rt_json_of_string (name), NULL),
                         print_catalogs, error);
}

static gboolean
list (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "catalogs.list", NULL, print_catalogs, error);
}

static gboolean
refresh (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 1, error)
         && rt_cli_show (cli, "catalogs.refresh", rt_cli_args (cli, "name", NULL, NULL),
                         print_catalogs, error);
}

static gboolean
remove_catalog (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "catalogs.remove", rt_cli_args (cli, "name", NULL, NULL), NULL,
                         error);
}

static void
print_entries (JsonNode *result)
{
  JsonArray *entries = json_node_get_array (result);
  RtTable *table = rt_table_new (3);

  if (rt_json_length (entries) == 0)
    rt_print (_ ("Nothing found. “ratchet catalog list” shows the catalogs that are searched.\n"));
  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      JsonObject *entry = rt_json_object_at (entries, i);
      const char *unsupported = rt_json_string (entry, "unsupported");
      const char *text = unsupported != NULL ? unsupported : rt_json_string (entry, "description");
      g_autofree char *id = g_strconcat (rt_json_string (entry, "name"), "@",
                                         rt_json_string (entry, "catalog"), NULL);

      rt_table_add (table, RT_STYLE_BOLD, id);
      if (rt_json_bool (entry, "installed"))
        rt_table_add (table, RT_STYLE_GOOD, _ ("installed"));
      else
        rt_table_add (table, RT_STYLE_WARNING, unsupported != NULL ? _ ("unsupported") : "");
      rt_table_add (table, RT_STYLE_PLAIN, text != NULL ? text : "");
    }
  rt_table_print (table);
}

static gboolean
search (RtCli *cli, GError **error)
{
  g_autofree char *category = NULL;
  g_autofree char *catalog = NULL;
  g_autofree char *words = NULL;
  int limit = 0;
  const GOptionEntry options[] = {
    { "category", 0, 0, G_OPTION_ARG_FILENAME, &category, N_ ("Only in this category"), "NAME" },
    { "catalog", 0, 0, G_OPTION_ARG_FILENAME, &catalog, N_ ("Only in this catalog"), "NAME" },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &limit, N_ ("Only the best N"), "N" },
    { NULL }
  };

  if (!rt_cli_parse (cli, options, 0, G_MAXUINT, error))
    return FALSE;
  words = g_strjoinv (" ", cli->words);
  return rt_cli_show (
      cli, "catalogs.search",
      rt_json_build ("words", rt_json_of_string (words), "category", rt_json_of_string (category),
                     "name", rt_json_of_string (catalog), "limit", rt_json_of_int (limit), NULL),
      print_entries, error);
}

const RtCliCommand rt_catalog_commands[] = {
  { "catalog add", "SOURCE", N_ ("Add a catalog by link, git link or folder"), add },
  { "catalog list", "", N_ ("List the catalogs"), list },
  { "catalog search", "[WORDS]", N_ ("Find plugins, to add as NAME@CATALOG"), search },
  { "catalog refresh", "[NAME]", N_ ("Fetch the catalogs again"), refresh },
  { "catalog remove", "NAME", N_ ("Forget a catalog; its plugins stay"), remove_catalog },
  { NULL },
};
