/* The owner's list of commands, and what might go on it. */
#include "away/away-private.h"

#include "away/commands.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/store.h"

#include <glib/gi18n.h>

#define FORMAT 1
#define MAX_ENTRIES 200
#define MAX_REMEMBERED 30
#define MAX_SUGGESTED_BYTES 120

GStrv
rt_away_dup_commands (RtAway *self)
{
  return rt_json_dup_strv (rt_json_array (rt_away_get_state (self), "commands"));
}

/* The last `most` of `old`, without `text`. */
static JsonArray *
copy_without (JsonArray *old, const char *text, guint most)
{
  JsonArray *copy = json_array_new ();

  for (guint i = MAX (rt_json_length (old), most) - most; i < rt_json_length (old); i++)
    if (rt_json_string_at (old, i) != NULL && !g_str_equal (rt_json_string_at (old, i), text))
      json_array_add_string_element (copy, rt_json_string_at (old, i));
  return copy;
}

gboolean
rt_away_add_command (RtAway *self, const char *typed, GError **error)
{
  g_autofree char *entry = g_strstrip (g_strdup (typed));
  g_autoptr (JsonArray) commands =
      copy_without (rt_json_array (rt_away_get_state (self), "commands"), entry, MAX_ENTRIES);

  if (!rt_away_check_entry (entry, error))
    return FALSE;
  if (rt_json_length (commands) == MAX_ENTRIES)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("The list can hold at most %d commands"),
                    MAX_ENTRIES);
  json_array_add_string_element (commands, entry);
  return rt_away_set_state (self, "commands", rt_json_of_array (commands), error);
}

gboolean
rt_away_drop_command (RtAway *self, const char *entry, GError **error)
{
  JsonArray *old = rt_json_array (rt_away_get_state (self), "commands");
  g_autoptr (JsonArray) commands = copy_without (old, entry, MAX_ENTRIES);

  if (rt_json_length (commands) == rt_json_length (old))
    return rt_fail (error, RT_ERROR_NOT_FOUND,
                    _ ("“%s” is not on the list. “ratchet away status” shows it."), entry);
  return rt_away_set_state (self, "commands", rt_json_of_array (commands), error);
}

char *
rt_away_dup_warning (const char *entry)
{
  return g_strdup_printf (
      _ ("Agents can edit their folder while you are away. If “%s” runs tests, scripts or builds from there, it runs code that the agent can edit, with your rights."),
      entry);
}

static JsonArray *
get_allowed_before (RtAway *self)
{
  if (self->allowed_before == NULL)
    {
      g_autofree char *path = rt_home_path ("cache", "allowed-commands.json", NULL);
      g_autoptr (JsonObject) stored = rt_store_load (path, FORMAT, NULL);

      self->allowed_before = copy_without (rt_json_array (stored, "commands"), "", MAX_REMEMBERED);
    }
  return self->allowed_before;
}

static gboolean
is_worth_offering (const char *entry)
{
  return entry != NULL && strlen (entry) <= MAX_SUGGESTED_BYTES
         && rt_away_check_entry (entry, NULL);
}

void
rt_away_note_allowed (RtAway *self, RtPrompt *prompt)
{
  const char *command = rt_json_string (rt_prompt_get_input (prompt), "command");
  g_autofree char *path = rt_home_path ("cache", "allowed-commands.json", NULL);
  g_autoptr (JsonObject) stored = NULL;
  g_autoptr (JsonArray) old = NULL;

  if (!g_str_equal (rt_prompt_get_tool (prompt), "Bash") || !is_worth_offering (command)
      || !rt_away_is_plain_command (command))
    return;
  old = get_allowed_before (self);
  self->allowed_before = copy_without (old, command, MAX_REMEMBERED - 1);
  json_array_add_string_element (self->allowed_before, command);
  stored = rt_json_build ("commands", rt_json_of_array (self->allowed_before), NULL);
  rt_store_save_later (path, FORMAT, stored);
  rt_away_emit_changed (self);
}

static void
suggest (GPtrArray *suggestions, const char *entry, GStrv listed)
{
  g_autofree char *covered = is_worth_offering (entry)
                                 ? rt_away_match_command (entry, (const char *const *) listed)
                                 : NULL;

  if (is_worth_offering (entry) && covered == NULL
      && !g_strv_contains ((const char *const *) listed, entry)
      && !g_ptr_array_find_with_equal_func (suggestions, entry, g_str_equal, NULL))
    g_ptr_array_add (suggestions, g_strdup (entry));
}

GStrv
rt_away_dup_suggestions (RtAway *self)
{
  GPtrArray *suggestions = g_ptr_array_new ();
  JsonArray *before = get_allowed_before (self);
  g_auto (GStrv) listed = rt_away_dup_commands (self);

  for (guint i = rt_json_length (before); i-- > 0;)
    suggest (suggestions, rt_json_string_at (before, i), listed);
  g_ptr_array_add (suggestions, NULL);
  return (GStrv) g_ptr_array_free (suggestions, FALSE);
}
