#include "plugins/catalogs/catalog.h"

#include "base/error.h"
#include "base/text.h"
#include "plugins/catalogs/search.h"
#include "plugins/model/details.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>

#define MAX_NAME 100
#define MAX_DESCRIPTION 1000
#define MAX_PROBLEMS 100

static void
entry_free (gpointer data)
{
  RtCatalogEntry *entry = data;
  char *texts[] = { entry->name,   entry->title,        entry->description, entry->category,
                    entry->author, entry->version,      entry->homepage,    entry->unsupported,
                    entry->link,   entry->path,         entry->ref,         entry->pin,
                    entry->icon,   entry->folded_names, entry->folded_text };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  json_object_unref (entry->definition);
  g_free (entry);
}

RtCatalog *
rt_catalog_new (const char *name, const char *location, const char *root)
{
  RtCatalog *self = g_atomic_rc_box_new0 (RtCatalog);

  self->name = g_strdup (name);
  self->location = g_strdup (location);
  self->root = g_strdup (root);
  self->entries = g_ptr_array_new_with_free_func (entry_free);
  self->problems = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

RtCatalog *
rt_catalog_ref (RtCatalog *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  RtCatalog *self = data;

  g_free (self->name);
  g_free (self->location);
  g_free (self->root);
  g_free (self->stamp);
  g_free (self->description);
  g_ptr_array_unref (self->entries);
  g_ptr_array_unref (self->problems);
}

void
rt_catalog_unref (RtCatalog *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

RtCatalogEntry *
rt_catalog_entry_ref (RtCatalogEntry *self)
{
  rt_catalog_ref (self->catalog);
  return self;
}

void
rt_catalog_entry_unref (RtCatalogEntry *self)
{
  rt_catalog_unref (self->catalog);
}

gboolean
rt_catalog_is_name (const char *name)
{
  return g_ascii_isalnum (*name) && rt_text_is_word (name, "._-", MAX_NAME);
}

gboolean
rt_catalog_locate (RtCatalog *self, const char *address, char **link, char **path, GError **error)
{
  gboolean local = *self->location == '/' || g_str_has_prefix (self->location, "file:")
                   || rt_web_is_loopback (self->location);
  g_autofree char *resolved = NULL;

  if (self->root != NULL && g_uri_peek_scheme (address) == NULL)
    {
      *path = g_strdup (address);
      return TRUE;
    }
  resolved = g_uri_resolve_relative (self->root == NULL ? self->location : NULL, address,
                                     SOUP_HTTP_URI_FLAGS, error);
  if (resolved == NULL || !rt_web_check_link (resolved, local, error))
    return FALSE;
  *link = g_steal_pointer (&resolved);
  return TRUE;
}

/* The first of two texts that says anything, for display. */
static char *
show_either (const char *first, const char *second, guint max_chars)
{
  const char *text = rt_text_is_blank (first) ? second : first;

  return rt_text_is_blank (text) ? NULL : rt_text_summarize (text, max_chars);
}

static const char *
get_author (JsonObject *json)
{
  const char *name = rt_json_string (rt_json_object (json, "author"), "name");

  return name != NULL ? name : rt_json_string (json, "author");
}

/* Catalogs write "developer-tools" and "Developer Tools" for one category. */
static char *
name_category (const char *written)
{
  g_autofree char *shown = show_either (written, NULL, 40);
  char *name = shown != NULL ? g_utf8_strdown (g_strdelimit (shown, "-_", ' '), -1) : NULL;

  if (name != NULL)
    *name = g_ascii_toupper (*name);
  return name;
}

static void
append_words (GString *text, JsonArray *words)
{
  for (guint i = 0; i < rt_json_length (words); i++)
    if (rt_json_string_at (words, i) != NULL)
      g_string_append (g_string_append_c (text, ' '), rt_json_string_at (words, i));
}

static void
index_entry (RtCatalogEntry *entry, JsonObject *json)
{
  const char *parts[] = { entry->description, entry->category, entry->author };
  g_autofree char *names = g_strjoin (" ", entry->name, entry->title, NULL);
  g_autoptr (GString) text = g_string_new (names);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append (g_string_append_c (text, ' '), parts[i]);
  append_words (text, rt_json_array (json, "keywords"));
  append_words (text, rt_json_array (json, "tags"));
  entry->folded_names = rt_search_fold (names);
  entry->folded_text = rt_search_fold (text->str);
}

static gboolean
is_ghast (JsonObject *json)
{
  return rt_json_member (json, "package") != NULL;
}

/* A Ghast entry carries the plugin's whole manifest; a marketplace's is one itself. */
static RtCatalogEntry *
read_entry (RtCatalog *self, const char *name, JsonObject *json, const char *plugin_root)
{
  RtCatalogEntry *entry = g_new0 (RtCatalogEntry, 1);
  JsonObject *manifest = is_ghast (json) ? rt_json_object (json, "manifest") : json;
  JsonObject *display = is_ghast (json) ? rt_json_object (rt_json_object (manifest, "extensions"),
                                                          "ai.trapezohe.ghast")
                                        : rt_json_object (json, "interface");
  const char *homepage = rt_json_string (json, "homepage");
  g_autofree char *title =
      show_either (rt_json_string (json, is_ghast (json) ? "name" : "displayName"),
                   rt_json_string (display, "displayName"), MAX_NAME);
  g_autoptr (GError) error = NULL;

  entry->catalog = self;
  entry->name = g_strdup (name);
  entry->title = g_strdup (title != NULL ? title : name);
  entry->description = show_either (
      rt_details_pick_language (rt_json_member (display, "descriptions")),
      rt_details_pick_language (rt_json_member (json, "description")), MAX_DESCRIPTION);
  entry->category = name_category (rt_json_string (json, "category"));
  entry->author = show_either (get_author (manifest), NULL, MAX_NAME);
  entry->version = show_either (rt_json_string (manifest, "version"), NULL, MAX_NAME);
  if (homepage != NULL && rt_web_check_link (homepage, FALSE, NULL))
    entry->homepage = rt_text_reveal_line (homepage);
  entry->icon = g_strdup (rt_json_string (json, "icon"));
  entry->definition = is_ghast (json) ? rt_json_build ("name", rt_json_of_string (name), NULL)
                                      : json_object_ref (json);
  if (!rt_catalog_entry_read_source (entry, json, plugin_root, &error))
    {
      entry->kind = RT_ENTRY_UNSUPPORTED;
      entry->unsupported = rt_text_summarize (error->message, 300);
    }
  index_entry (entry, manifest);
  return entry;
}

gboolean
rt_catalog_parse (RtCatalog *self, JsonObject *json, GError **error)
{
  JsonArray *entries = rt_json_array (json, "plugins");
  JsonObject *metadata = rt_json_object (json, "metadata");
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (entries == NULL)
    return rt_fail (error, RT_ERROR_INVALID, _ ("This is not a catalog: it has no “plugins” list"));
  if (rt_json_length (entries) > RT_CATALOG_MAX_ENTRIES)
    return rt_fail (error, RT_ERROR_INVALID, _ ("A catalog can list at most 20,000 plugins"));
  self->description = show_either (rt_json_string (json, "description"),
                                   rt_json_string (metadata, "description"), MAX_DESCRIPTION);
  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      JsonObject *entry = rt_json_object_at (entries, i);
      const char *name = rt_json_string (entry, is_ghast (entry) ? "id" : "name");
      gboolean is_named = name != NULL && rt_catalog_is_name (name);

      if (is_named && g_hash_table_add (seen, (gpointer) name))
        g_ptr_array_add (self->entries,
                         read_entry (self, name, entry, rt_json_string (metadata, "pluginRoot")));
      else if (self->problems->len < MAX_PROBLEMS)
        g_ptr_array_add (
            self->problems,
            is_named
                ? g_strdup_printf (_ ("Entry %u is left out: %s is listed already"), i + 1, name)
                : g_strdup_printf (_ ("Entry %u is left out: it has no usable name"), i + 1));
    }
  return TRUE;
}

RtCatalogEntry *
rt_catalog_find (RtCatalog *self, const char *name)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_strcmp0 (((RtCatalogEntry *) self->entries->pdata[i])->name, name) == 0)
      return self->entries->pdata[i];
  return NULL;
}

JsonObject *
rt_catalog_to_json (const RtCatalog *self)
{
  return rt_json_build ("name", rt_json_of_string (self->name), "source",
                        rt_json_of_string (self->location), "description",
                        rt_json_of_string (self->description), "plugins",
                        rt_json_of_int (self->entries->len), "problems",
                        rt_json_of_strv ((const char *const *) self->problems->pdata), NULL);
}

char *
rt_catalog_entry_dup_id (const RtCatalogEntry *self)
{
  return g_strconcat (self->name, "@", self->catalog->name, NULL);
}

JsonObject *
rt_catalog_entry_to_json (const RtCatalogEntry *self)
{
  return rt_json_build (
      "name", rt_json_of_string (self->name), "catalog", rt_json_of_string (self->catalog->name),
      "title", rt_json_of_string (self->title), "description",
      rt_json_of_string (self->description), "category", rt_json_of_string (self->category),
      "author", rt_json_of_string (self->author), "version", rt_json_of_string (self->version),
      "homepage", rt_json_of_string (self->homepage), "unsupported",
      rt_json_of_string (self->unsupported), NULL);
}
