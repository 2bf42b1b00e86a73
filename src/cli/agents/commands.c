#include "cli/commands.h"

#include "agents/message.h"
#include "base/error.h"
#include "base/files.h"
#include "cli/agents/print.h"
#include "cli/output.h"
#include "cli/transcript/follow.h"

#include <glib/gi18n.h>
#include <stdio.h>

/* Even with no time to wait, the engine needs a moment to say how things stand. */
#define MIN_WAIT (G_TIME_SPAN_SECOND / 4)

static gboolean
add_message (JsonObject *args, const char *key, const char *word, GStrv image_paths, GError **error)
{
  g_autofree char *text = rt_cli_read_text (word, RT_MESSAGE_MAX_BYTES, error);
  JsonArray *images;

  if (text == NULL)
    return FALSE;
  images = json_array_new ();
  json_object_set_string_member (args, key, text);
  json_object_set_array_member (args, "images", images);
  for (guint i = 0; image_paths != NULL && image_paths[i] != NULL; i++)
    {
      gsize size = 0;
      g_autofree char *data = rt_file_read (image_paths[i], RT_IMAGE_MAX_BYTES, &size, error);
      g_autofree char *encoded = data != NULL ? g_base64_encode ((guchar *) data, size) : NULL;

      if (encoded == NULL)
        return FALSE;
      json_array_add_string_element (images, encoded);
    }
  return TRUE;
}

static gboolean
run (RtCli *cli, GError **error)
{
  g_autofree char *repo = NULL;
  g_autofree char *worktree = NULL;
  g_autofree char *base = NULL;
  g_autofree char *label = NULL;
  g_autofree char *model = NULL;
  g_autofree char *mode = NULL;
  g_autofree char *conversation = NULL;
  g_auto (GStrv) images = NULL;
  gboolean follow = FALSE;
  const GOptionEntry options[] = {
    { "repo", 0, 0, G_OPTION_ARG_FILENAME, &repo, N_ ("Where to work; by default, here"), "DIR" },
    { "worktree", 0, 0, G_OPTION_ARG_FILENAME, &worktree, N_ ("Work in a worktree on this branch"),
      "BRANCH" },
    { "base", 0, 0, G_OPTION_ARG_FILENAME, &base, N_ ("The branch that a new worktree starts from"),
      "BRANCH" },
    { "label", 0, 0, G_OPTION_ARG_FILENAME, &label, N_ ("The agent’s title"), "TEXT" },
    { "model", 0, 0, G_OPTION_ARG_FILENAME, &model, N_ ("The model, such as opus or sonnet"),
      "MODEL" },
    { "mode", 0, 0, G_OPTION_ARG_FILENAME, &mode,
      N_ ("The permission mode, such as acceptEdits or plan"), "MODE" },
    { "image", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &images, N_ ("Attach an image"), "FILE" },
    { "conversation", 0, 0, G_OPTION_ARG_FILENAME, &conversation,
      N_ ("Carry on a conversation of Claude Code’s"), "ID" },
    { "follow", 0, 0, G_OPTION_ARG_NONE, &follow,
      N_ ("Print the transcript until the agent is done"), NULL },
    { NULL },
  };
  g_autoptr (JsonObject) args = NULL;
  g_autoptr (JsonNode) agent = NULL;
  const char *id;

  if (!rt_cli_parse (cli, options, 1, 1, error))
    return FALSE;
  if (base != NULL && worktree == NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("--base goes with --worktree"));
  args = rt_json_build ("folder", rt_cli_path (repo), "branch", rt_json_of_string (worktree),
                        "base", rt_json_of_string (base), "label", rt_json_of_string (label),
                        "model", rt_json_of_string (model), "mode", rt_json_of_string (mode),
                        "conversation", rt_json_of_string (conversation), NULL);
  if (!add_message (args, "prompt", cli->words[0], images, error))
    return FALSE;
  agent = rt_cli_call (cli, worktree != NULL ? "worktrees.start" : "agents.start",
                       g_steal_pointer (&args), error);
  if (agent == NULL)
    return FALSE;
  id = rt_json_string (json_node_get_object (agent), "id");
  if (cli->json)
    rt_print_json (agent);
  else
    rt_print ("%s\n", id);
  fflush (stdout);
  return !follow || rt_cli_follow_transcript (cli, id, error);
}

static gboolean
list (RtCli *cli, GError **error)
{
  gboolean archived = FALSE;
  const GOptionEntry options[] = {
    { "archived", 0, 0, G_OPTION_ARG_NONE, &archived, N_ ("List the archived agents instead"),
      NULL },
    { NULL },
  };

  return rt_cli_parse (cli, options, 0, 0, error)
         && rt_cli_show (cli, "agents.list",
                         rt_json_build ("archived", rt_json_of_bool (archived), NULL),
                         rt_print_agents, error);
}

static gboolean
show (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "agents.show", rt_cli_args (cli, "id", NULL, NULL), rt_print_agent,
                         error);
}

static gboolean
set_deadline (RtCli *cli, const char *timeout, GError **error)
{
  char *rest;
  double seconds = g_ascii_strtod (timeout, &rest);

  if (rest == timeout || *rest != '\0' || !(seconds >= 0 && seconds < G_MAXINT / 1000.0))
    return rt_fail (error, RT_ERROR_USAGE, _ ("--timeout needs a number of seconds, not “%s”"),
                    timeout);
  cli->deadline = g_get_monotonic_time () + MAX ((gint64) (seconds * G_TIME_SPAN_SECOND), MIN_WAIT);
  return TRUE;
}

static gboolean
wait_for (RtCli *cli, GError **error)
{
  g_autofree char *timeout = NULL;
  const GOptionEntry options[] = {
    { "timeout", 0, 0, G_OPTION_ARG_FILENAME, &timeout, N_ ("Give up after this many seconds"),
      "S" },
    { NULL },
  };
  g_autoptr (JsonObject) args = NULL;
  g_autoptr (JsonNode) agent = NULL;

  if (!rt_cli_parse (cli, options, 1, 1, error)
      || (timeout != NULL && !set_deadline (cli, timeout, error)))
    return FALSE;
  args = rt_cli_args (cli, "id", NULL, NULL);
  agent = rt_cli_follow (cli, "agents.wait", args, NULL, NULL, error);
  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    {
      g_clear_error (error);
      return rt_fail (error, RT_ERROR_FAILED,
                      _ ("Timed out after %s seconds: the agent is still working"), timeout);
    }
  if (agent != NULL)
    (cli->json ? rt_print_json : rt_print_agent_state) (agent);
  return agent != NULL;
}

static gboolean
answer (RtCli *cli, GError **error)
{
  g_autofree char *message = NULL;
  g_autofree char *request = NULL;
  g_auto (GStrv) choices = NULL;
  const GOptionEntry options[] = {
    { "message", 0, 0, G_OPTION_ARG_FILENAME, &message, N_ ("Tell the agent why you deny it"),
      "TEXT" },
    { "request", 0, 0, G_OPTION_ARG_FILENAME, &request,
      N_ ("Answer this request instead of the oldest"), "ID" },
    { "choice", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &choices,
      N_ ("The answer to a question; give one for each"), "TEXT" },
    { NULL },
  };

  return rt_cli_parse (cli, options, 1, 2, error)
         && rt_cli_show (cli, "agents.answer",
                         rt_json_build ("id", rt_json_of_string (cli->words[0]), "verdict",
                                        rt_json_of_string (cli->words[1]), "message",
                                        rt_json_of_string (message), "request",
                                        rt_json_of_string (request), "choices",
                                        rt_json_of_strv ((const char *const *) choices), NULL),
                         NULL, error);
}

static gboolean
say (RtCli *cli, GError **error)
{
  g_auto (GStrv) images = NULL;
  const GOptionEntry options[] = {
    { "image", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &images, N_ ("Attach an image"), "FILE" },
    { NULL },
  };
  g_autoptr (JsonObject) args =
      rt_cli_parse (cli, options, 2, 2, error) ? rt_cli_args (cli, "id", NULL, NULL) : NULL;

  return args != NULL && add_message (args, "text", cli->words[1], images, error)
         && rt_cli_show (cli, "agents.say", g_steal_pointer (&args), NULL, error);
}

/* A command that takes an agent's id and one switch, which has the same name in the operation. */
static gboolean
act (RtCli *cli, const char *operation, const char *flag, const char *description, GError **error)
{
  gboolean given = FALSE;
  const GOptionEntry options[] = { { flag, 0, 0, G_OPTION_ARG_NONE, &given, description, NULL },
                                   { NULL } };

  return rt_cli_parse (cli, options, 1, 1, error)
         && rt_cli_show (cli, operation, rt_cli_args (cli, "id", flag, rt_json_of_bool (given)),
                         NULL, error);
}

static gboolean
resume (RtCli *cli, GError **error)
{
  return act (cli, "agents.resume", "fresh", N_ ("Start a new conversation in the same folder"),
              error);
}

static gboolean
archive (RtCli *cli, GError **error)
{
  return act (cli, "agents.archive", "undo", N_ ("Bring an archived agent back"), error);
}

static gboolean
stop (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "agents.stop", rt_cli_args (cli, "id", NULL, NULL), NULL, error);
}

const RtCliCommand rt_agent_commands[] = {
  { "run", "PROMPT", N_ ("Start an agent and print its id; - reads the prompt from stdin"), run },
  { "agents", "", N_ ("List the agents"), list },
  { "show", "ID", N_ ("Show an agent and what it waits for"), show },
  { "wait", "ID", N_ ("Wait until an agent needs you or is done"), wait_for },
  { "answer", "ID [allow|always|deny]", N_ ("Answer a permission prompt, a plan or a question"),
    answer },
  { "say", "ID TEXT", N_ ("Follow up, resuming the agent if need be"), say },
  { "resume", "ID", N_ ("Carry on after a failure or an interruption"), resume },
  { "stop", "ID", N_ ("End an agent’s work and all that it started"), stop },
  { "archive", "ID", N_ ("Stop an agent and put it away"), archive },
  { NULL },
};
