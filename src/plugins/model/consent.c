#include "plugins/model/consent.h"

#include "base/text.h"
#include "plugins/model/setting.h"
#include "process/command.h"

static void
consent_free (gpointer data)
{
  RtConsent *item = data;

  g_free (item->key);
  g_free (item->text);
  g_strfreev (item->words);
  g_free (item);
}

GPtrArray *
rt_consent_list_new (void)
{
  return g_ptr_array_new_with_free_func (consent_free);
}

void
rt_consent_add (GPtrArray *consent, const char *key, const char *text, const char *const *words)
{
  RtConsent item = { g_strdup (key), g_strdup (text), g_strdupv ((GStrv) words) };

  g_ptr_array_add (consent, g_memdup2 (&item, sizeof item));
}

GStrv
rt_consent_dup_keys (GPtrArray *consent)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < consent->len; i++)
    {
      RtConsent *item = consent->pdata[i];

      if (g_hash_table_add (seen, item->key))
        g_strv_builder_add (keys, item->key);
    }
  return g_strv_builder_end (keys);
}

gboolean
rt_consent_asks_for_more (GPtrArray *consent, const char *const *allowed)
{
  for (guint i = 0; i < consent->len; i++)
    if (!g_strv_contains (allowed, ((RtConsent *) consent->pdata[i])->key))
      return TRUE;
  return FALSE;
}

static char *
build_line (const RtConsent *item, GHashTable *values)
{
  g_auto (GStrv) expanded = NULL;
  g_autofree char *command = NULL;

  if (item->words == NULL)
    return g_strdup (item->text);
  expanded = rt_values_expand_words ((const char *const *) item->words, values, NULL);
  command = rt_command_quote ((const char *const *) (expanded != NULL ? expanded : item->words));
  return g_strconcat (item->text, ": ", command, NULL);
}

GStrv
rt_consent_dup_lines (GPtrArray *consent, GHashTable *values)
{
  GStrv lines = g_new0 (char *, consent->len + 1);

  for (guint i = 0; i < consent->len; i++)
    {
      g_autofree char *line = build_line (consent->pdata[i], values);

      lines[i] = rt_text_reveal_line (line);
    }
  return lines;
}
