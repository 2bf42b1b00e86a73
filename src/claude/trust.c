#include "claude/trust.h"

#include "base/files.h"
#include "base/json.h"
#include "base/paths.h"
#include "base/text.h"
#include "claude/nested.h"
#include "process/command.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_FILE_SIZE (4 << 20)

/* Down to skills/GROUP/NAME/SKILL.md. Commands and subagents are found at any depth. */
#define SKILL_DEPTH 2

/* A key of front matter that runs something, or one spelt in a way of YAML's that could hide it:
 * with an anchor, a tag or a "?", through an alias, or with an escaped letter. */
#define ACTIVE_KEY                                                                                 \
  "(^|[{,])[ \\t]*([[\"' ]{0,9}(hooks|mcpServers)[]\"'\\s]*:|[&!]\\S|\\?\\s|\\*\\w+\\s*:)"         \
  "|\\\\(x|u00|U000000)[4-7][[:xdigit:]]"

typedef struct
{
  const char *folder;
  const char *path; /* The file being read. */
  GPtrArray *items;
} Scan;

static void
item_free (gpointer data)
{
  RtTrustItem *item = data;

  g_free (item->key);
  g_free (item->file);
  g_free (item->text);
  g_free (item);
}

/* Takes `text`. */
static void
add_item (Scan *scan, const char *kind, const char *exactly, char *text)
{
  g_autofree char *raw_text = text;
  g_autofree char *identity = g_strconcat (kind, "\n", exactly, NULL);
  RtTrustItem *item = g_new0 (RtTrustItem, 1);
  const char *inside = scan->path + strlen (scan->folder);

  item->key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  item->file = rt_text_reveal_line (
      rt_path_is_within (scan->path, scan->folder) && *inside == '/' ? inside + 1 : scan->path);
  item->text = rt_text_reveal_line (raw_text);
  g_ptr_array_add (scan->items, item);
}

/* A hook's or server's command line or address, and whatever else it sets. */
static char *
describe_program (JsonObject *program)
{
  static const char *const harmless[] = { "type", "timeout", "statusMessage", "description" };
  g_autoptr (JsonObject) rest = rt_json_copy (program);
  const char *key = rt_json_string (program, "command") != NULL ? "command" : "url";
  GString *text = g_string_new (rt_json_string (program, key));
  g_auto (GStrv) arguments = rt_json_dup_strv (rt_json_array (program, "args"));
  g_autofree char *quoted = rt_command_quote ((const char *const *) arguments);

  if (text->len > 0)
    json_object_remove_member (rest, key);
  if (*quoted != '\0')
    g_string_append_printf (text, " %s", quoted);
  if (g_strv_length (arguments) == rt_json_length (rt_json_array (program, "args")))
    json_object_remove_member (rest, "args");
  for (guint i = 0; i < G_N_ELEMENTS (harmless); i++)
    json_object_remove_member (rest, harmless[i]);
  if (json_object_get_size (rest) > 0)
    {
      g_autofree char *more = rt_json_print_object (rest, FALSE);

      g_string_append_printf (text, " %s", more);
    }
  return g_string_free (text, FALSE);
}

static void
add_hooks_cb (JsonObject *events, const char *event, JsonNode *value, gpointer scan)
{
  JsonArray *groups = rt_json_array (events, event);

  for (guint i = 0; i < rt_json_length (groups); i++)
    {
      JsonArray *hooks = rt_json_array (rt_json_object_at (groups, i), "hooks");

      for (guint j = 0; j < rt_json_length (hooks); j++)
        {
          g_autofree char *exactly = rt_json_print (json_array_get_element (hooks, j), FALSE);
          g_autofree char *program = describe_program (rt_json_object_at (hooks, j));

          add_item (scan, event, exactly, g_strdup_printf (_ ("Runs on %s: %s"), event, program));
        }
    }
}

static void
add_server_cb (JsonObject *servers, const char *name, JsonNode *value, gpointer scan)
{
  g_autofree char *exactly = rt_json_print (value, FALSE);
  g_autofree char *program = describe_program (rt_json_object (servers, name));

  add_item (scan, "server", exactly,
            g_strdup_printf (_ ("Starts the server %s: %s"), name, program));
}

static void
add_variable_cb (JsonObject *env, const char *name, JsonNode *value, gpointer scan)
{
  g_autofree char *printed = rt_json_print (value, FALSE);
  g_autofree char *exactly = g_strconcat (name, "=", printed, NULL);
  gboolean secret = g_regex_match_simple ("(_KEY|TOKEN|SECRET|PASSWORD)$", name, 0, 0);

  add_item (scan, "env", exactly,
            g_strdup_printf (_ ("Sets %s to %s"), name, secret ? _ ("a secret value") : printed));
}

static void
add_setting_cb (JsonObject *settings, const char *key, JsonNode *value, gpointer scan)
{
  JsonObject *object = rt_json_object (settings, key);
  g_autofree char *exactly = NULL;

  if (object != NULL && g_str_equal (key, "hooks"))
    json_object_foreach_member (object, add_hooks_cb, scan);
  else if (object != NULL && g_str_equal (key, "mcpServers"))
    json_object_foreach_member (object, add_server_cb, scan);
  else if (object != NULL && g_str_equal (key, "env"))
    json_object_foreach_member (object, add_variable_cb, scan);

  /* Settings that name a command, such as apiKeyHelper, or bring plugins with their own hooks. In
   * the sandbox, commands can run with no prompt. */
  else if (
      g_regex_match_simple (
          "(Helper|AuthRefresh|CredentialExport|^enabledPlugins|Marketplaces|^lspServers|^sandbox)$",
          key, 0, 0)
      && (object == NULL || json_object_get_size (object) > 0))
    {
      exactly = rt_json_print (value, FALSE);
      add_item (scan, key, exactly, g_strdup_printf (_ ("Sets Claude’s %s to %s"), key, exactly));
    }
}

/* NULL for a missing file. One that cannot be read is an item, as Claude Code might read it. */
static char *
read_file (Scan *scan, const char *path, gsize *length)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *version = NULL;
  struct stat info;
  char *text;

  scan->path = path;
  if (stat (path, &info) != 0 || S_ISDIR (info.st_mode))
    return NULL;
  text = rt_file_read (path, MAX_FILE_SIZE, length, &error);
  if (text == NULL)
    {
      version = g_strdup_printf ("%s %" G_GINT64_FORMAT ".%ld", path, (gint64) info.st_ctim.tv_sec,
                                 info.st_ctim.tv_nsec);
      add_item (
          scan, "unreadable", version,
          g_strdup_printf (_ ("May run anything, as ratchet cannot check it: %s"), error->message));
    }
  return text;
}

static void
scan_settings (Scan *scan, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) settings = NULL;
  g_autofree char *digest = NULL;
  gsize length = 0;
  g_autofree char *text = read_file (scan, path, &length);

  if (text == NULL || (rt_text_is_blank (text) && strlen (text) == length))
    return;
  settings = rt_json_parse_object (text, (gssize) length, &error);
  if (settings != NULL)
    {
      json_object_foreach_member (settings, add_setting_cb, scan);
      return;
    }
  digest = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (guchar *) text, length);
  add_item (
      scan, "unreadable", digest,
      g_strdup_printf (_ ("May run anything, as ratchet cannot check it: %s"), error->message));
}

/* A search that gives up, as it does on megabytes of spaces, has ruled nothing out. */
static gboolean
may_be_active (const char *front_matter)
{
  g_autoptr (GRegex) key = g_regex_new (ACTIVE_KEY, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GError) error = NULL;

  return g_regex_match_full (key, front_matter, -1, 0, 0, NULL, &error) || error != NULL;
}

/* Skills, commands and subagents can declare hooks and servers in their front matter. */
static void
scan_front_matter (Scan *scan, const char *path)
{
  gsize length = 0;
  g_autofree char *bytes = read_file (scan, path, &length);
  /* Claude Code reads on past a NUL. */
  g_autofree char *text = bytes != NULL ? g_utf8_make_valid (bytes, (gssize) length) : NULL;
  g_autofree char *front = NULL;
  const char *start = text != NULL ? text + strspn (text, "\uFEFF \r\n") : "";
  const char *end = g_str_has_prefix (start, "---")
                        ? strstr (start + 3, "\n---") ?: strstr (start + 3, "---")
                        : NULL;

  if (end == NULL)
    return;
  front = g_strstrip (g_strndup (start + 3, end - start - 3));
  if (may_be_active (front))
    add_item (scan, "front matter", front,
              g_strdup_printf (_ ("Declares hooks or servers: %s"), front));
}

/* `seen` puts an end to loops of links. */
static void
scan_markdown (Scan *scan, const char *folder, guint depth, GHashTable *seen)
{
  char *real = realpath (folder, NULL);
  g_autoptr (GDir) entries =
      real != NULL && g_hash_table_add (seen, real) ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_str_has_suffix (name, ".md"))
        scan_front_matter (scan, path);
      if (depth > 0 && g_file_test (path, G_FILE_TEST_IS_DIR))
        scan_markdown (scan, path, depth - 1, seen);
    }
}

/* A folder among the skills can be a whole plugin, which loads once Claude Code trusts the repo. */
static void
scan_plugins (Scan *scan, const char *folder)
{
  g_autofree char *skills = g_build_filename (folder, ".claude", "skills", NULL);
  g_autoptr (GDir) entries = g_dir_open (skills, 0, NULL);
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *plugin = g_build_filename (skills, name, NULL);
      g_autofree char *sign = g_build_filename (plugin, ".claude-plugin", NULL);

      if (!g_file_test (sign, G_FILE_TEST_EXISTS))
        continue;
      scan->path = plugin;
      add_item (scan, "plugin", name,
                g_strdup_printf (_ ("Loads the Claude plugin %s, which may run anything"), name));
      scan_settings (scan, plugin, "hooks/hooks.json");
      scan_settings (scan, plugin, ".mcp.json");
    }
}

static void
scan_below (Scan *scan)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, free, NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) nested = rt_claude_list_nested (scan->folder, &error);

  scan->path = scan->folder;
  if (nested == NULL)
    add_item (
        scan, "unreadable", "below",
        g_strdup_printf (_ ("May run anything, as ratchet cannot check it: %s"), error->message));
  for (guint i = 0; nested != NULL && nested[i] != NULL; i++)
    {
      g_autofree char *skills = g_build_filename (nested[i], "skills", NULL);

      scan_markdown (scan, skills, SKILL_DEPTH, seen);
    }
}

static void
scan_folder (Scan *scan, const char *folder)
{
  static const char *const kinds[] = { "skills", "commands", "agents" };

  scan_settings (scan, folder, ".claude/settings.json");
  scan_settings (scan, folder, ".claude/settings.local.json");
  scan_settings (scan, folder, ".mcp.json");
  scan_plugins (scan, folder);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *path = g_build_filename (folder, ".claude", kinds[i], NULL);
      g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, free, NULL);

      scan_markdown (scan, path, g_str_equal (kinds[i], "skills") ? SKILL_DEPTH : G_MAXUINT, seen);
    }
}

GPtrArray *
rt_trust_scan (const char *folder, const char *main_checkout)
{
  Scan scan = { .folder = folder, .items = g_ptr_array_new_with_free_func (item_free) };
  g_autofree char *home = rt_path_resolve_folder (g_get_home_dir (), NULL);
  g_autofree char *at = g_strdup (folder);
  gboolean in_repo = TRUE;

  if (!rt_path_is_within (home != NULL ? home : "/", folder))
    scan_below (&scan);

  /* Claude Code takes servers from every folder above too. Those of the home folder and above it
   * are the owner's own. */
  while (!rt_path_is_within (home != NULL ? home : "/", at))
    {
      g_autofree char *git = g_build_filename (at, ".git", NULL);
      g_autofree char *parent = g_path_get_dirname (at);

      if (in_repo)
        scan_folder (&scan, at);
      else
        scan_settings (&scan, at, ".mcp.json");
      if (in_repo && g_strcmp0 (at, main_checkout) == 0)
        main_checkout = NULL;
      in_repo = in_repo && !g_file_test (git, G_FILE_TEST_EXISTS);
      rt_text_set (&at, parent);
    }
  if (main_checkout != NULL && g_strcmp0 (main_checkout, home) != 0)
    scan_settings (&scan, main_checkout, ".claude/settings.local.json");
  return scan.items;
}

static void
scan_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GStrv folders = data;

  g_task_return_pointer (task, rt_trust_scan (folders[0], folders[1]),
                         (GDestroyNotify) g_ptr_array_unref);
}

void
rt_trust_scan_async (const char *folder, const char *main_checkout, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  const char *folders[] = { folder, main_checkout, NULL };

  g_task_set_task_data (task, g_strdupv ((GStrv) folders), (GDestroyNotify) g_strfreev);
  g_task_run_in_thread (task, scan_thread);
}

GPtrArray *
rt_trust_scan_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
