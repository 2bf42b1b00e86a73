#include "cli/commands.h"

#include "base/error.h"
#include "cli/output.h"
#include "cli/worktrees/print.h"
#include "git/comments.h"

#include <glib/gi18n.h>

#define MAX_OPTIONS 8

/* Parses "[BRANCH] WORDS…" with `word_count` words, and gives the arguments that name the worktree.
 * `words` is set to the first of those words. */
static JsonObject *
parse (RtCli *cli, const GOptionEntry *more, guint word_count, GStrv *words, GError **error)
{
  g_autofree char *repo = NULL;
  g_autofree char *agent = NULL;
  GOptionEntry options[MAX_OPTIONS] = {
    { "repo", 0, 0, G_OPTION_ARG_FILENAME, &repo, N_ ("The project; by default, the one here"),
      "DIR" },
    { "agent", 0, 0, G_OPTION_ARG_FILENAME, &agent,
      N_ ("Where this agent works, in place of a branch"), "ID" },
  };
  gboolean named;

  for (guint i = 0; more != NULL && more[i].long_name != NULL; i++)
    options[i + 2] = more[i];
  if (!rt_cli_parse (cli, options, word_count, word_count + 1, error))
    return NULL;
  named = g_strv_length (cli->words) > word_count;
  if (words != NULL)
    *words = cli->words + named;
  return rt_json_build ("folder", rt_cli_path (repo), "id", rt_json_of_string (agent), "branch",
                        rt_json_of_string (named ? cli->words[0] : NULL), NULL);
}

static gboolean
call_plainly (RtCli *cli, const char *operation, void (*print) (JsonNode *result), GError **error)
{
  JsonObject *args = parse (cli, NULL, 0, NULL, error);

  return args != NULL && rt_cli_show (cli, operation, args, print, error);
}

static gboolean
list (RtCli *cli, GError **error)
{
  g_autofree char *repo = NULL;
  gboolean all = FALSE;
  const GOptionEntry options[] = {
    { "repo", 0, 0, G_OPTION_ARG_FILENAME, &repo,
      N_ ("The project; by default the one here, and outside git all"), "DIR" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_ ("List those of all projects"), NULL },
    { NULL },
  };

  return rt_cli_parse (cli, options, 0, 1, error)
         && rt_cli_show (cli, "worktrees.list",
                         rt_json_build ("folder", all ? NULL : rt_cli_path (repo), "orAll",
                                        rt_json_of_bool (repo == NULL), "branch",
                                        rt_json_of_string (cli->words[0]), NULL),
                         rt_print_worktrees, error);
}

/* Prints a file, or for --json collects it in `files`. */
static void
file_cb (JsonNode *file, gpointer files)
{
  if (files != NULL)
    json_array_add_element (files, json_node_copy (file));
  else
    rt_print_file_diff (json_node_get_object (file));
}

static gboolean
diff (RtCli *cli, GError **error)
{
  g_autofree char *file = NULL;
  gboolean stat = FALSE;
  const GOptionEntry options[] = {
    { "stat", 0, 0, G_OPTION_ARG_NONE, &stat, N_ ("Only list the files"), NULL },
    { "file", 0, 0, G_OPTION_ARG_FILENAME, &file, N_ ("Only this file"), "PATH" },
    { NULL },
  };
  JsonObject *args = parse (cli, options, 0, NULL, error);
  g_autoptr (JsonArray) files = cli->json ? json_array_new () : NULL;
  g_autoptr (JsonNode) result = NULL;

  if (args == NULL)
    return FALSE;
  json_object_set_member (args, "file", rt_json_of_string (file));
  if (stat)
    return rt_cli_show (cli, "worktrees.diff", args, rt_print_diff_summary, error);
  json_object_set_boolean_member (args, "stream", TRUE);
  result = rt_cli_stream (cli, "worktrees.diff", args, file_cb, files, error);
  if (result != NULL && cli->json)
    {
      json_object_set_member (json_node_get_object (result), "files", rt_json_of_array (files));
      rt_print_json (result);
    }
  else if (result != NULL)
    rt_print_diff_flags (result);
  return result != NULL;
}

static void
print_id (JsonNode *result)
{
  rt_print ("%s\n", rt_json_string (json_node_get_object (result), "id"));
}

static gboolean
comment (RtCli *cli, GError **error)
{
  gboolean old = FALSE;
  const GOptionEntry options[] = {
    { "old", 0, 0, G_OPTION_ARG_NONE, &old, N_ ("The line is one of the old file"), NULL },
    { NULL },
  };
  GStrv words;
  g_autoptr (JsonObject) args = parse (cli, options, 2, &words, error);
  g_autofree char *text = NULL;
  char *colon;
  guint64 line;

  if (args == NULL)
    return FALSE;
  colon = strrchr (words[0], ':');
  if (colon == NULL || !g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXINT, &line, NULL))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("Name the line as FILE:LINE, such as src/cart.js:12"));
  text = rt_cli_read_text (words[1], RT_COMMENT_MAX_BYTES, error);
  if (text == NULL)
    return FALSE;
  *colon = '\0';
  json_object_set_string_member (args, "file", words[0]);
  json_object_set_int_member (args, "line", line);
  json_object_set_boolean_member (args, "old", old);
  json_object_set_string_member (args, "text", text);
  return rt_cli_show (cli, "worktrees.comment", g_steal_pointer (&args), print_id, error);
}

static gboolean
comments (RtCli *cli, GError **error)
{
  return call_plainly (cli, "worktrees.comments", rt_print_comments, error);
}

/* For a command with one word, which becomes the argument `key`. */
static gboolean
call_with_word (RtCli *cli, const char *operation, const char *key, GError **error)
{
  GStrv words;
  JsonObject *args = parse (cli, NULL, 1, &words, error);

  if (args == NULL)
    return FALSE;
  json_object_set_string_member (args, key, words[0]);
  return rt_cli_show (cli, operation, args, NULL, error);
}

static gboolean
uncomment (RtCli *cli, GError **error)
{
  return call_with_word (cli, "worktrees.editComment", "comment", error);
}

static gboolean
send_comments (RtCli *cli, GError **error)
{
  return call_plainly (cli, "worktrees.sendComments", print_id, error);
}

static gboolean
open_folder (RtCli *cli, GError **error)
{
  return call_with_word (cli, "worktrees.open", "with", error);
}

static void
print_output (JsonNode *result)
{
  rt_print ("%s", rt_json_string (json_node_get_object (result), "output"));
}

static gboolean
setup_log (RtCli *cli, GError **error)
{
  return call_plainly (cli, "worktrees.setupOutput", print_output, error);
}

static gboolean
conversations (RtCli *cli, GError **error)
{
  return call_plainly (cli, "conversations.list", rt_print_conversations, error);
}

static void
print_summary (JsonNode *result)
{
  rt_print ("%s\n", rt_json_string (json_node_get_object (result), "summary"));
}

/* `takes` holds the names of the options that make sense for `action`. */
static gboolean
act (RtCli *cli, const char *action, const char *takes, GError **error)
{
  g_autofree char *message = NULL;
  gboolean commit = FALSE;
  gboolean force = FALSE;
  gboolean squash = FALSE;
  const GOptionEntry known[] = {
    { "message", 'm', 0, G_OPTION_ARG_FILENAME, &message,
      N_ ("The message; by default, the agent’s title"), "TEXT" },
    { "commit", 0, 0, G_OPTION_ARG_NONE, &commit, N_ ("Commit uncommitted work first"), NULL },
    { "squash", 0, 0, G_OPTION_ARG_NONE, &squash, N_ ("Make one commit of it"), NULL },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force,
      g_str_equal (action, "remove") ? N_ ("Save work that exists nowhere else, then remove")
                                     : N_ ("Take the commits alone, even while an agent works"),
      NULL },
  };
  GOptionEntry options[G_N_ELEMENTS (known) + 1] = { 0 };
  JsonObject *args;

  for (guint i = 0, count = 0; i < G_N_ELEMENTS (known); i++)
    if (strstr (takes, known[i].long_name) != NULL)
      options[count++] = known[i];
  args = parse (cli, options, 0, NULL, error);
  if (args == NULL)
    return FALSE;
  json_object_set_string_member (args, "action", squash ? "squash" : action);
  json_object_set_member (args, "message", rt_json_of_string (message));
  json_object_set_boolean_member (args, "commit", commit);
  json_object_set_boolean_member (args, "force", force);
  return rt_cli_show (cli, "worktrees.act", args, print_summary, error);
}

static gboolean
commit_work (RtCli *cli, GError **error)
{
  return act (cli, "commit", "message", error);
}

static gboolean
merge (RtCli *cli, GError **error)
{
  return act (cli, "merge", "message commit squash force", error);
}

static gboolean
update (RtCli *cli, GError **error)
{
  return act (cli, "update", "message commit", error);
}

static gboolean
resolve (RtCli *cli, GError **error)
{
  return act (cli, "resolve", "", error);
}

static gboolean
push (RtCli *cli, GError **error)
{
  return act (cli, "push", "message commit force", error);
}

static gboolean
pull_request (RtCli *cli, GError **error)
{
  return act (cli, "pr", "message commit force", error);
}

static gboolean
remove_worktree (RtCli *cli, GError **error)
{
  return act (cli, "remove", "force", error);
}

const RtCliCommand rt_worktree_commands[] = {
  { "worktree list", "[BRANCH]", N_ ("List worktrees, with their changes and conflicts"), list },
  { "worktree diff", "[BRANCH]", N_ ("Show all changes since the base"), diff },
  { "worktree comment", "[BRANCH] FILE:LINE TEXT", N_ ("Draft a comment on a line"), comment },
  { "worktree comments", "[BRANCH]", N_ ("List the draft comments"), comments },
  { "worktree uncomment", "[BRANCH] ID", N_ ("Drop a draft comment"), uncomment },
  { "worktree send", "[BRANCH]", N_ ("Send the draft comments to the agent"), send_comments },
  { "worktree commit", "[BRANCH]", N_ ("Commit all uncommitted work"), commit_work },
  { "worktree merge", "[BRANCH]", N_ ("Merge or squash into the base"), merge },
  { "worktree update", "[BRANCH]", N_ ("Fetch the base and merge it in"), update },
  { "worktree resolve", "[BRANCH]", N_ ("Hand a conflict with the base to the agent"), resolve },
  { "worktree push", "[BRANCH]", N_ ("Push the branch"), push },
  { "worktree pr", "[BRANCH]", N_ ("Push, and open a pull request with gh"), pull_request },
  { "worktree remove", "[BRANCH]", N_ ("Remove a worktree whose work is safe"), remove_worktree },
  { "worktree setup-log", "[BRANCH]", N_ ("Show what making it ready printed"), setup_log },
  { "worktree open", "[BRANCH] terminal|editor|files", N_ ("Open its folder"), open_folder },
  { "conversations", "[BRANCH]", N_ ("List the conversations begun in a terminal"), conversations },
  { NULL },
};
