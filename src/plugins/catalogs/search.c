#include "plugins/catalogs/search.h"

enum
{
  RANK_EXACT,
  RANK_START,
  RANK_NAME,
  RANK_TEXT,
  N_RANKS,
};

char *
rt_search_fold (const char *text)
{
  g_autofree char *folded = NULL;
  GString *bare;

  if (g_str_is_ascii (text))
    return g_ascii_strdown (text, -1);
  folded = g_utf8_casefold (text, -1);
  bare = g_string_new (NULL);

  /* Not g_utf8_normalize(), which sorts a run of accents in quadratic time. */
  for (const char *c = folded; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
      gsize count =
          g_unichar_fully_decompose (g_utf8_get_char (c), TRUE, parts, G_N_ELEMENTS (parts));

      for (gsize i = 0; i < count; i++)
        if (!g_unichar_ismark (parts[i]))
          g_string_append_unichar (bare, parts[i]);
    }
  return g_string_free (bare, FALSE);
}

static gboolean
holds_all (const char *text, GStrv words)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (text, words[i]) == NULL)
      return FALSE;
  return TRUE;
}

static guint
rank (const RtCatalogEntry *entry, const char *query, GStrv words)
{
  if (g_ascii_strcasecmp (entry->name, query) == 0)
    return RANK_EXACT;
  if (g_str_has_prefix (entry->folded_names, query))
    return RANK_START;
  return holds_all (entry->folded_names, words) ? RANK_NAME : RANK_TEXT;
}

GPtrArray *
rt_search_entries (GPtrArray *catalogs, const char *words, const char *category)
{
  g_autofree char *query = g_strstrip (rt_search_fold (words != NULL ? words : ""));
  g_auto (GStrv) each = g_strsplit_set (query, " \t\n", -1);
  g_autofree char *wanted = category != NULL ? g_strdelimit (g_strdup (category), "-_", ' ') : NULL;
  GPtrArray *ranks[N_RANKS];

  for (guint i = 0; i < N_RANKS; i++)
    ranks[i] = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_catalog_entry_unref);
  for (guint i = 0; i < catalogs->len; i++)
    {
      GPtrArray *entries = ((RtCatalog *) catalogs->pdata[i])->entries;

      for (guint j = 0; j < entries->len; j++)
        {
          RtCatalogEntry *entry = entries->pdata[j];

          if ((wanted == NULL
               || (entry->category != NULL && g_ascii_strcasecmp (entry->category, wanted) == 0))
              && holds_all (entry->folded_text, each))
            g_ptr_array_add (ranks[rank (entry, query, each)], rt_catalog_entry_ref (entry));
        }
    }
  for (guint i = 1; i < N_RANKS; i++)
    g_ptr_array_extend_and_steal (ranks[0], ranks[i]);
  return ranks[0];
}

GStrv
rt_search_list_categories (GPtrArray *catalogs)
{
  g_autoptr (GPtrArray) entries = rt_search_entries (catalogs, NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) sorted = g_strv_builder_new ();
  g_autoptr (GList) names = NULL;

  for (guint i = 0; i < entries->len; i++)
    if (((RtCatalogEntry *) entries->pdata[i])->category != NULL)
      g_hash_table_add (seen, ((RtCatalogEntry *) entries->pdata[i])->category);
  names = g_list_sort (g_hash_table_get_keys (seen), (GCompareFunc) g_utf8_collate);
  for (GList *name = names; name != NULL; name = name->next)
    g_strv_builder_add (sorted, name->data);
  return g_strv_builder_end (sorted);
}
