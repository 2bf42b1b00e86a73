/* Plugins of each format, and where they come from. */
#include "fuzz.h"

#include "base/files.h"
#include "base/paths.h"
#include "plugins/catalogs/catalog.h"
#include "plugins/catalogs/package.h"
#include "plugins/catalogs/search.h"
#include "plugins/codework/module.h"
#include "plugins/codework/settings.h"
#include "plugins/codework/spec.h"
#include "plugins/extras/copy.h"
#include "plugins/extras/front-matter.h"
#include "plugins/extras/inline-shells.h"
#include "plugins/formats/readers.h"
#include "plugins/model/guard.h"
#include "plugins/model/tree.h"
#include "plugins/model/wrapping.h"

typeof (rt_module_gather) __real_rt_module_gather, __wrap_rt_module_gather;

/* An input may name any path, and only the scratch home is ours to read. */
RtModule *
__wrap_rt_module_gather (const char *path, const char *limit, GError **error)
{
  return __real_rt_module_gather (rt_path_is_within (path, rt_home ()) ? path : "",
                                  limit != NULL ? limit : rt_home (), error);
}

static void
fuzz_plugin (const FuzzInput *input)
{
  const char *folder = fuzz_unfold (input);
  g_autoptr (JsonObject) entry = rt_tree_read_object (folder, "entry", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (RtManifest) manifest = rt_readers_read_entry (folder, entry, &error);
  JsonObject *defaults = json_object_new ();
  g_autoptr (JsonObject) choices = rt_json_build ("settings", rt_json_take_object (defaults), NULL);
  g_autofree char *copy = rt_home_path ("copy", NULL);

  g_assert_true ((manifest == NULL) == (error != NULL));
  if (manifest == NULL)
    return;
  g_assert_true (g_ascii_isalnum (*manifest->name) && strchr (manifest->name, '/') == NULL);
  fuzz_assert_line (manifest->version);
  fuzz_assert_line (manifest->description);
  for (guint i = 0; i < manifest->problems->len; i++)
    fuzz_assert_line (manifest->problems->pdata[i]);
  fuzz_assert_printable (rt_manifest_to_json (manifest));
  for (guint i = 0; i < manifest->settings->len; i++)
    {
      RtPluginSetting *setting = manifest->settings->pdata[i];

      json_object_set_string_member (defaults, setting->key, setting->default_value ?: "");
    }
  if (manifest->extras_name != NULL)
    rt_extras_generate (manifest, folder, rt_home (), choices, copy, NULL, NULL);
  rt_file_remove_tree (copy, NULL);
}

static void
fuzz_front_matter (const FuzzInput *input)
{
  g_autofree char *filtered = rt_front_matter_filter (input->text, NULL);
  g_autoptr (GPtrArray) refused = g_ptr_array_new ();
  g_autofree char *again = rt_front_matter_filter (filtered, refused);
  g_autofree char *description = rt_front_matter_dup_text (input->text, "description");
  g_autofree char *kept = rt_front_matter_dup_text (filtered, "description");
  g_autofree char *held = rt_inline_shells_hold (filtered, NULL);

  g_assert_cmpuint (refused->len, ==, 0);
  g_assert_cmpstr (kept, ==, description);
  g_assert_true (strstr (filtered + 3, "---")[-1] == '\n');
  g_assert_true (g_utf8_validate (again, -1, NULL) && g_utf8_validate (held, -1, NULL));
}

/* A text, and the value of the setting or variable "a". */
static void
fuzz_placeholders (const FuzzInput *input)
{
  const char *text = fuzz_part (input, 0);
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *untouched = rt_variables_fill (text, values);
  g_autofree char *defaulted = rt_variables_expand (text, (char *[]){ "a=1", NULL });
  g_autofree char *filled = NULL;

  g_hash_table_insert (values, "a", (char *) fuzz_part (input, 1));
  filled = rt_variables_fill (text, values);
  rt_variables_list (text, names);
  g_free (rt_values_expand (text, values, NULL));
  g_assert_cmpstr (untouched, ==, text);
  g_assert_true (g_utf8_validate (defaulted, -1, NULL));
  g_assert_true (g_ptr_array_find_with_equal_func (names, "a", g_str_equal, NULL)
                 || g_str_equal (filled, text));
}

static void
fuzz_guards (const FuzzInput *input)
{
  const char *first = fuzz_part (input, 0);
  g_autoptr (GUri) url = rt_guard_parse_local_url (first, NULL);
  g_autoptr (GInetAddress) host =
      url != NULL ? g_inet_address_new_from_string (g_uri_get_host (url)) : NULL;

  if (rt_guard_check_options ((const char *const *) input->parts, NULL))
    for (GStrv word = input->parts; *word != NULL; word++)
      g_assert_false (g_str_has_prefix (*word, "--dangerously")
                      || g_str_has_prefix (*word, "--settings") || g_str_has_prefix (*word, "-p"));
  if (rt_guard_check_variable (first, NULL))
    g_assert_false (g_str_has_prefix (first, "LD_") || g_str_has_prefix (first, "RATCHET_"));
  g_assert_true (host == NULL || g_inet_address_get_is_loopback (host));
  g_assert_false (rt_version_is_higher (first, fuzz_part (input, 1))
                  && rt_version_is_higher (fuzz_part (input, 1), first));
}

static void
fuzz_catalog (const FuzzInput *input)
{
  g_autoptr (JsonObject) json = rt_json_parse_object (fuzz_part (input, 0), -1, NULL);
  g_autoptr (RtCatalog) catalog =
      rt_catalog_new ("shop", "https://shop.invalid/c.json", input->length % 2 ? "/shop" : NULL);
  g_autoptr (GPtrArray) catalogs = g_ptr_array_new ();

  if (!rt_catalog_parse (catalog, json, NULL))
    return;
  for (guint i = 0; i < catalog->entries->len; i++)
    {
      RtCatalogEntry *entry = catalog->entries->pdata[i];
      const char *shown[] = { entry->title,   entry->description, entry->category,   entry->author,
                              entry->version, entry->homepage,    entry->unsupported };

      for (guint j = 0; j < G_N_ELEMENTS (shown); j++)
        fuzz_assert_line (shown[j]);
      if (entry->kind != RT_ENTRY_UNSUPPORTED && entry->path != NULL)
        g_assert_false (g_regex_match_simple ("^/|(^|/)\\.\\.(/|\\z)", entry->path, 0, 0));
    }
  g_ptr_array_add (catalogs, catalog);
  g_ptr_array_unref (rt_search_entries (catalogs, fuzz_part (input, 1), NULL));
  g_strfreev (rt_search_list_categories (catalogs));
}

static void
fuzz_package (const FuzzInput *input)
{
  const char *folder = fuzz_folder ();
  g_autofree char *file = fuzz_write ("package", input->bytes, (gssize) input->length);
  g_autofree char *target = g_build_filename (folder, "unpacked", NULL);
  g_autoptr (GError) error = NULL;
  gboolean unpacked = rt_package_extract (file, target, NULL, &error);
  g_autoptr (GPtrArray) beside = rt_tree_list (folder, NULL);

  g_assert_true (unpacked == (error == NULL));
  g_assert_cmpuint (beside->len, ==, 2);
}

static void
fuzz_specs (const FuzzInput *input)
{
  g_autoptr (RtSpec) spec = rt_spec_parse (input->bytes, "/base", NULL);
  g_autofree char *name = rt_spec_to_name (input->bytes);

  g_assert_true (rt_tree_is_plugin_name (name));
  g_assert_true (spec == NULL || spec->kind != RT_SPEC_NPM
                 || strchr ("-./", *spec->target) == NULL);
  g_strfreev (rt_module_list_imports (input->bytes, input->length));
}

static void
fuzz_codework (const FuzzInput *input)
{
  const char *folder = fuzz_unfold (input);
  RtCodeworkPlace *place = rt_codework_place_new (folder, "id", folder, "shop");
  JsonArray *entries = json_array_new ();

  rt_codework_place_read (place, entries);
  rt_codework_place_free (place);
  fuzz_assert_printable (rt_json_build ("entries", rt_json_take_array (entries), NULL));
}

const FuzzTarget plugin_targets[] = {
  { "plugin-ratchet", fuzz_plugin },
  { "plugin-claude", fuzz_plugin },
  { "plugin-others", fuzz_plugin },
  { "front-matter", fuzz_front_matter },
  { "placeholders", fuzz_placeholders },
  { "guards", fuzz_guards },
  { "catalog", fuzz_catalog },
  { "package", fuzz_package },
  { "specs", fuzz_specs },
  { "codework", fuzz_codework },
  { NULL },
};
