#include "budget/mark.h"

#include "budget/cache.h"
#include "budget/config.h"

#define MAX_WORDS 12

/* A word is GRANT.TARGET+LINES, with hashes for the first two. */
static char *
dup_infix (const char *target)
{
  return g_strdup_printf (".%06x+", (guint) rt_cache_hash_string (0, target) & 0xffffff);
}

static GStrv
dup_words (JsonObject *config)
{
  const char *mark = rt_json_string (config, RT_BUDGET_MARK);

  return g_strsplit (mark != NULL ? mark : "", " ", MAX_WORDS + 1);
}

static gboolean
has_word (JsonObject *config, const char *word)
{
  g_auto (GStrv) words = dup_words (config);

  return g_strv_contains ((const char *const *) words, word);
}

static void
add_word (JsonObject *config, const char *word)
{
  g_auto (GStrv) words = dup_words (config);
  g_autofree char *kept = g_strjoinv (" ", words + (g_strv_length (words) >= MAX_WORDS));
  g_autofree char *mark = g_strconcat (kept, *kept != '\0' ? " " : "", word, NULL);

  json_object_set_string_member (config, RT_BUDGET_MARK, mark);
}

void
rt_budget_mark_add (JsonObject *config, const RtBudgetGrant *grant)
{
  g_autofree char *infix = dup_infix (grant->target);
  g_autofree char *word =
      g_strdup_printf ("%08x%s%" G_GINT64_FORMAT, (guint) rt_cache_hash_string (0, grant->line),
                       infix, grant->lines);

  add_word (config, word);
}

gint64
rt_budget_mark_count_shared (JsonObject *base, JsonObject *ours, JsonObject *theirs,
                             const char *target)
{
  g_autofree char *infix = dup_infix (target);
  g_auto (GStrv) words = dup_words (theirs);
  gint64 sum = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      const char *found = strstr (words[i], infix);
      gint64 lines;

      if (found != NULL && has_word (ours, words[i]) && !has_word (base, words[i])
          && g_ascii_string_to_signed (found + strlen (infix), 10, 1, RT_BUDGET_MAX_LINES, &lines,
                                       NULL))
        sum += lines;
    }
  return sum;
}

void
rt_budget_mark_merge (JsonObject *base, JsonObject *ours, JsonObject *theirs)
{
  g_autoptr (JsonObject) before = rt_json_copy (ours);
  g_auto (GStrv) words = dup_words (theirs);

  for (guint i = 0; words[i] != NULL; i++)
    if (!has_word (before, words[i]) && !has_word (base, words[i]))
      add_word (ours, words[i]);
}
