#include "cli/worktrees/print.h"

#include "base/paths.h"
#include "base/text.h"
#include "cli/output.h"

#include <glib/gi18n.h>

static void
add_counts (RtTable *table, JsonObject *object)
{
  g_autofree char *added = g_strdup_printf ("+%u", (guint) rt_json_int (object, "added"));
  g_autofree char *removed = g_strdup_printf ("-%u", (guint) rt_json_int (object, "removed"));

  rt_table_add (table, RT_STYLE_GOOD, rt_json_bool (object, "binary") ? _ ("binary") : added);
  rt_table_add (table, RT_STYLE_BAD, rt_json_bool (object, "binary") ? "" : removed);
}

void
rt_print_worktrees (JsonNode *result)
{
  JsonArray *all = json_node_get_array (result);
  RtTable *table = rt_table_new (8);

  if (rt_json_length (all) == 0)
    rt_print (_ ("No worktrees. “ratchet run --worktree BRANCH PROMPT” makes one.\n"));
  for (guint i = 0; i < rt_json_length (all); i++)
    {
      JsonObject *worktree = rt_json_object_at (all, i);
      g_auto (GStrv) ids = rt_json_dup_strv (rt_json_array (worktree, "agents"));
      g_autofree char *agents = g_strjoinv (" ", ids);
      g_autofree char *path = rt_path_abbreviate (rt_json_string (worktree, "path"));

      rt_table_add (table, RT_STYLE_BOLD, rt_json_string (worktree, "title"));
      add_counts (table, worktree);
      rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (worktree, "status"));
      rt_table_add (table, RT_STYLE_WARNING, rt_json_string (worktree, "conflict"));
      rt_table_add (table, RT_STYLE_PLAIN, agents);
      rt_table_add (table, RT_STYLE_DIM, rt_json_string (worktree, "maker"));
      rt_table_add (table, RT_STYLE_DIM, path);
    }
  rt_table_print (table);
}

void
rt_print_diff_flags (JsonNode *result)
{
  JsonArray *flags = rt_json_array (json_node_get_object (result), "flags");

  for (guint i = 0; i < rt_json_length (flags); i++)
    rt_print_error ("%s", rt_json_string_at (flags, i));
}

void
rt_print_diff_summary (JsonNode *result)
{
  JsonArray *files = rt_json_array (json_node_get_object (result), "files");
  RtTable *table = rt_table_new (4);

  for (guint i = 0; i < rt_json_length (files); i++)
    {
      JsonObject *file = rt_json_object_at (files, i);
      const char *old_path = rt_json_string (file, "oldPath");
      g_autofree char *name = g_strconcat (old_path ?: "", old_path != NULL ? " → " : "",
                                           rt_json_string (file, "path"), NULL);

      rt_table_add (table, RT_STYLE_DIM, rt_json_string (file, "status"));
      add_counts (table, file);
      rt_table_add (table, RT_STYLE_PLAIN, name);
    }
  rt_table_print (table);
  rt_print_diff_flags (result);
}

static void
print_hunk (JsonObject *hunk)
{
  JsonArray *lines = rt_json_array (hunk, "lines");

  rt_print_styled (RT_STYLE_DIM, "%s\n", rt_json_string (hunk, "header"));
  for (guint i = 0; i < rt_json_length (lines); i++)
    {
      JsonObject *line = rt_json_object_at (lines, i);
      gboolean added = rt_json_string_is (line, "kind", "added");
      gboolean removed = rt_json_string_is (line, "kind", "removed");
      g_autofree char *text = g_strconcat (added     ? "+"
                                           : removed ? "-"
                                                     : " ",
                                           rt_json_string (line, "text"), "\n", NULL);

      rt_print_exact (added ? RT_STYLE_GOOD : removed ? RT_STYLE_BAD : RT_STYLE_PLAIN, text);
      if (rt_json_bool (line, "noNewline"))
        rt_print_styled (RT_STYLE_DIM, "\\ No newline at end of file\n");
    }
}

static void
print_side (const char *mark, char side, const char *path, gboolean absent)
{
  g_autofree char *shown = rt_text_reveal_line (path);
  g_autofree char *escaped = g_strescape (path, NULL); /* As git quotes an odd name. */

  if (absent)
    rt_print_styled (RT_STYLE_BOLD, "%s /dev/null\n", mark);
  else if (g_str_equal (shown, path))
    rt_print_styled (RT_STYLE_BOLD, "%s %c/%s\n", mark, side, path);
  else
    rt_print_styled (RT_STYLE_BOLD, "%s \"%c/%s\"\n", mark, side, escaped);
}

void
rt_print_file_diff (JsonObject *file)
{
  const char *path = rt_json_string (file, "path");
  JsonArray *hunks = rt_json_array (file, "hunks");

  print_side ("---", 'a', rt_json_string (file, "oldPath") ?: path,
              rt_json_string_is (file, "status", "added"));
  print_side ("+++", 'b', path, rt_json_string_is (file, "status", "deleted"));
  for (guint i = 0; i < rt_json_length (hunks); i++)
    print_hunk (rt_json_object_at (hunks, i));
  if (rt_json_string (file, "note") != NULL)
    rt_print_styled (RT_STYLE_DIM, "(%s)\n", rt_json_string (file, "note"));
}

void
rt_print_comments (JsonNode *result)
{
  JsonArray *drafts = json_node_get_array (result);
  RtTable *table = rt_table_new (3);

  for (guint i = 0; i < rt_json_length (drafts); i++)
    {
      JsonObject *draft = rt_json_object_at (drafts, i);
      g_autofree char *place = g_strdup_printf ("%s:%u", rt_json_string (draft, "file"),
                                                (guint) rt_json_int (draft, "line"));

      rt_table_add (table, RT_STYLE_DIM, rt_json_string (draft, "id"));
      rt_table_add (table, RT_STYLE_BOLD, place);
      rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (draft, "text"));
    }
  rt_table_print (table);
}

void
rt_print_conversations (JsonNode *result)
{
  JsonArray *all = json_node_get_array (result);
  RtTable *table = rt_table_new (4);

  for (guint i = 0; i < rt_json_length (all); i++)
    {
      JsonObject *conversation = rt_json_object_at (all, i);
      g_autofree char *when = rt_format_minute (rt_json_int (conversation, "updatedAt"));

      rt_table_add (table, RT_STYLE_DIM, rt_json_string (conversation, "id"));
      rt_table_add (table, RT_STYLE_PLAIN, when);
      rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (conversation, "branch"));
      rt_table_add (table, RT_STYLE_BOLD, rt_json_string (conversation, "title"));
    }
  rt_table_print (table);
}
