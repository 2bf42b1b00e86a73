/* Finding entries in a list of RtCatalogs. */
#pragma once

#include "plugins/catalogs/catalog.h"

/* `text` as it is compared: without case or accents. */
char *rt_search_fold (const char *text);

/* A new array of the entries that hold each of `words`, and are in `category`. Both may be NULL.
 * An exact name comes first, then names that match, then the rest, each in the catalogs' order. */
GPtrArray *rt_search_entries (GPtrArray *catalogs, const char *words, const char *category);

/* Sorted, each once. */
GStrv rt_search_list_categories (GPtrArray *catalogs);
