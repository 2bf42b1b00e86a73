#include "budget/grants.h"

#include "base/error.h"
#include "base/text.h"
#include "budget/format.h"

#include <glib/gi18n.h>

void
rt_budget_grant_free (RtBudgetGrant *self)
{
  g_free (self->line);
  g_free (self->target);
  g_free (self->by);
  g_free (self->reason);
  g_free (self->time);
  g_free (self);
}

static char *
dup_text (JsonObject *entry, const char *key)
{
  const char *text = rt_json_string (entry, key);

  return rt_budget_json_bytes (text != NULL ? text : "");
}

/* -1 for anything but a count of lines. */
static gint64
read_count (JsonObject *entry, const char *key)
{
  JsonNode *node = rt_json_member (entry, key);
  gint64 count = node != NULL && json_node_get_value_type (node) == G_TYPE_INT64
                     ? json_node_get_int (node)
                     : -1;

  return count >= 0 && count <= RT_BUDGET_MAX_LINES ? count : -1;
}

/* Takes `entry`. */
static RtBudgetGrant *
read_grant (JsonObject *entry)
{
  g_autoptr (JsonNode) node = rt_json_take_object (entry);
  RtBudgetGrant *self = g_new0 (RtBudgetGrant, 1);

  self->line = rt_budget_json_print (node, FALSE);
  self->target = dup_text (entry, "target");
  self->by = dup_text (entry, "by");
  self->reason = dup_text (entry, "reason");
  self->time = dup_text (entry, "ts");
  self->lines = read_count (entry, "lines");
  self->before = read_count (entry, "before");
  self->after = read_count (entry, "after");
  self->is_complete = self->lines > 0 && self->before >= 0
                      && self->after == self->before + self->lines && *self->target != '\0'
                      && !rt_text_is_blank (self->by) && !rt_text_is_blank (self->reason)
                      && !rt_text_is_blank (self->time);
  return self;
}

RtBudgetGrant *
rt_budget_grant_new (const char *target, gint64 before, gint64 lines, const char *reason,
                     const char *by)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *time = g_date_time_format (now, "%Y-%m-%dT%H:%M:%SZ");

  return read_grant (rt_json_build (
      "after", rt_json_of_int (before + lines), "before", rt_json_of_int (before), "by",
      rt_json_of_string (by), "lines", rt_json_of_int (lines), "reason", rt_json_of_string (reason),
      "target", rt_budget_json_of_bytes (target), "ts", rt_json_of_string (time), NULL));
}

GPtrArray *
rt_budget_log_parse (const char *text, GError **error)
{
  GPtrArray *log = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_budget_grant_free);
  const char *at = text != NULL ? text : "";

  if (g_utf8_get_char_validated (at, -1) == 0xFEFF)
    at = g_utf8_next_char (at);
  for (guint number = 1; *at != '\0'; number++)
    {
      g_autofree char *line = g_strndup (at, strcspn (at, "\r\n"));
      JsonObject *entry;

      at += strlen (line);
      at += (at[0] != '\0') + (at[0] == '\r' && at[1] == '\n');
      if (rt_text_is_blank (line))
        continue;
      if ((entry = rt_budget_json_parse (line, NULL)) != NULL)
        g_ptr_array_add (log, read_grant (entry));
      else if (error != NULL && *error == NULL)
        g_set_error (error, RT_ERROR, RT_ERROR_INVALID, _ ("%s: line %u is not one JSON object"),
                     RT_BUDGET_LOG, number);
    }
  return log;
}

gboolean
rt_budget_log_compare (GPtrArray *log, GPtrArray *old)
{
  g_autoptr (GHashTable) unseen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint kept = 0;

  for (guint i = 0; i < old->len; i++)
    {
      char *line = ((RtBudgetGrant *) old->pdata[i])->line;
      int times = GPOINTER_TO_INT (g_hash_table_lookup (unseen, line));

      g_hash_table_insert (unseen, line, GINT_TO_POINTER (times + 1));
    }
  for (guint i = 0; i < log->len; i++)
    {
      RtBudgetGrant *grant = log->pdata[i];
      int times = GPOINTER_TO_INT (g_hash_table_lookup (unseen, grant->line));

      grant->is_new = times <= 0;
      grant->is_copy = !g_hash_table_add (seen, grant->line);
      g_hash_table_insert (unseen, grant->line, GINT_TO_POINTER (times - 1));
      kept += !grant->is_new;
    }
  return kept == old->len;
}

void
rt_budget_log_append (GString *text, const RtBudgetGrant *grant)
{
  const char *end = g_str_has_suffix (text->str, "\r\n") ? "\r\n" : "\n";

  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append (text, end);
  g_string_append (text, grant->line);
  g_string_append (text, end);
}

char *
rt_budget_grant_describe (const RtBudgetGrant *self)
{
  g_autofree char *target = rt_budget_target_describe (self->target);
  g_autofree char *text = self->is_complete
                              ? g_strdup_printf (_ ("%s +%s (%s -> %s) by %s: %s"), target,
                                                 RT_COMMAS (self->lines), RT_COMMAS (self->before),
                                                 RT_COMMAS (self->after), self->by, self->reason)
                              : g_strdup_printf (_ ("not a whole grant: %.200s"), self->line);

  return rt_text_reveal_line (text);
}

JsonNode *
rt_budget_grants_json (GPtrArray *grants)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < grants->len; i++)
    {
      RtBudgetGrant *grant = grants->pdata[i];
      JsonObject *entry = rt_json_parse_object (grant->line, -1, NULL);

      json_object_set_string_member (entry, "target", grant->target);
      json_object_set_boolean_member (entry, "new", grant->is_new);
      json_object_set_boolean_member (entry, "accepted", grant->is_accepted || !grant->is_new);
      json_array_add_object_element (array, entry);
    }
  return rt_json_take_array (array);
}
