#include "plugins/catalogs/search.h"
#include "plugins/oauth/protocol.h"
#include "plugins/sources/web.h"

#define PICK(random, choices) (choices)[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]

static RtCatalog *
parse (const char *location, const char *root, const char *entries)
{
  g_autofree char *text = g_strdup_printf ("{\"plugins\": [%s]}", entries);
  g_autoptr (JsonObject) json = rt_json_parse_object (g_strdelimit (text, "'", '"'), -1, NULL);
  RtCatalog *catalog = rt_catalog_new ("shop", location, root);

  g_assert_true (rt_catalog_parse (catalog, json, NULL));
  return catalog;
}

static void
append_members (GRand *random, GString *text, guint depth)
{
  static const char *const keys[] = { "name",     "id",         "source", "source", "package",
                                      "url",      "repo",       "path",   "sha",    "sha256",
                                      "author",   "icon",       "tags",   "policy", "manifest",
                                      "category", "description" };
  static const char *const values[] = {
    "null",
    "7",
    "[]",
    "['a', 1]",
    "''",
    "'a'",
    "'b'",
    "'../x'",
    "'/etc'",
    "'a/../..'",
    "'./p'",
    "'url'",
    "'github'",
    "'local'",
    "'archive'",
    "'file:///r'",
    "'http://127.0.0.1/p'",
    "'https://example.com/p'",
    "'\\u202e\\n'",
    "'é'",
  };

  for (int left = g_rand_int_range (random, 1, 7); left > 0; left--)
    {
      g_string_append_printf (text, "'%s': ", PICK (random, keys));
      if (depth < 2 && g_rand_int_range (random, 0, 4) == 0)
        {
          g_string_append_printf (text, "{'source': %s, 'url': %s, ", PICK (random, values),
                                  PICK (random, values));
          append_members (random, text, depth + 1);
        }
      else
        g_string_append (text, PICK (random, values));
      g_string_append (text, left > 1 ? ", " : "}");
    }
}

static void
test_odd_entries (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (GString) text = g_string_new ("{'name': 'odd', ");
      g_autoptr (RtCatalog) catalog = NULL;
      const RtCatalogEntry *odd;

      append_members (random, text, 0);
      g_string_append (text, ", {'name': 'good', 'source': {'source': 'github', 'repo': 'o/r'}}");
      catalog = parse ("https://example.com/c.json", round % 2 ? "/repo" : NULL, text->str);
      g_assert_cmpuint (catalog->entries->len + catalog->problems->len, ==, 2);
      g_assert_cmpstr (rt_catalog_find (catalog, "good")->link, ==, "https://github.com/o/r");
      odd = catalog->entries->pdata[0];
      g_assert_true ((odd->kind == RT_ENTRY_UNSUPPORTED) == (odd->unsupported != NULL));
      g_assert_null (strpbrk (odd->title, "\n\342"));
      if (odd->kind != RT_ENTRY_UNSUPPORTED && odd->path != NULL)
        g_assert_true (*odd->path != '/' && strstr (odd->path, "..") == NULL);
      if (odd->kind != RT_ENTRY_UNSUPPORTED && odd->link != NULL)
        g_assert_false (g_str_has_prefix (odd->link, "file:"));
      if (odd->kind == RT_ENTRY_PACKAGE && odd->link != NULL)
        g_assert_true (g_str_has_prefix (odd->link, "https://example.com/"));
    }
}

static void
assert_found (GPtrArray *catalogs, const char *words, const char *category, const char *expected)
{
  g_autoptr (GPtrArray) entries = rt_search_entries (catalogs, words, category);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf (names, "%s ", ((RtCatalogEntry *) entries->pdata[i])->name);
  g_assert_cmpstr (g_strchomp (names->str), ==, expected);
}

static void
test_search (void)
{
  g_autoptr (RtCatalog) catalog =
      parse ("/shop", "/shop",
             "{'name': 'notes', 'description': 'Keeps a RÉSUMÉ in git', 'category': 'Dev Tools'},"
             "{'name': 'my-git', 'category': 'dev-tools', 'keywords': ['版本']},"
             "{'name': 'github'}, {'name': 'git', 'author': {'name': 'Straße'}}");
  g_autoptr (GPtrArray) catalogs = g_ptr_array_new ();
  g_auto (GStrv) categories = NULL;

  g_ptr_array_add (catalogs, catalog);
  assert_found (catalogs, " Git ", NULL, "git github my-git notes");
  assert_found (catalogs, "git  resume", NULL, "notes");
  assert_found (catalogs, "strasse", NULL, "git");
  assert_found (catalogs, "版", NULL, "my-git");
  assert_found (catalogs, "", "dev-tools", "notes my-git");
  assert_found (catalogs, ".*", NULL, "");
  categories = rt_search_list_categories (catalogs);
  g_assert_cmpstrv (categories, ((const char *[]){ "Dev tools", NULL }));
}

static void
test_links (void)
{
  static const char *const never[] = { "",
                                       "https://",
                                       "http://example.com/",
                                       "ftp://localhost/",
                                       "http://127.0.0.1.example.com/",
                                       "https://u:p@example.com/",
                                       "file:///etc",
                                       "javascript:1" };
  static const char *const local[] = { "http://localhost:1/", "http://[::1]/",
                                       "https://127.0.0.2/" };

  for (guint i = 0; i < G_N_ELEMENTS (never); i++)
    g_assert_false (rt_web_check_link (never[i], TRUE, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (local); i++)
    {
      g_assert_true (rt_web_check_link (local[i], TRUE, NULL));
      g_assert_false (rt_web_check_link (local[i], FALSE, NULL));
    }
}

static void
test_resources (void)
{
  const char *url = "https://example.com/team/mcp";

  g_assert_true (rt_oauth_resource_covers (url, url));
  g_assert_true (rt_oauth_resource_covers ("https://EXAMPLE.com:443", url));
  g_assert_true (rt_oauth_resource_covers ("https://example.com/team/", url));
  g_assert_false (rt_oauth_resource_covers ("https://example.com/te", url));
  g_assert_false (rt_oauth_resource_covers ("https://example.com:444/team/mcp", url));
  g_assert_false (rt_oauth_resource_covers ("https://example.org/team/mcp", url));
  g_assert_false (rt_oauth_resource_covers (NULL, url));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/catalogs/odd-entries", test_odd_entries);
  g_test_add_func ("/catalogs/search", test_search);
  g_test_add_func ("/catalogs/links", test_links);
  g_test_add_func ("/catalogs/resources", test_resources);
  return g_test_run ();
}
