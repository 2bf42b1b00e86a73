/* How an agent asks its owner for room. */
#include "base/error.h"
#include "base/text.h"
#include "cli/budget/commands.h"
#include "cli/output.h"

#include <glib/gi18n.h>

/* Claude Code gives a shell command two minutes. */
#define WAIT_SECONDS 90

static void
asked_cb (JsonNode *id, gpointer asked)
{
  *(gboolean *) asked = TRUE;
}

static gboolean
request (RtCli *cli, JsonObject *args, GError **error)
{
  gboolean asked = FALSE;
  g_autoptr (JsonNode) result = rt_cli_stream (cli, "budget.ask", args, asked_cb, &asked, error);
  JsonObject *answer = rt_json_node_object (result);
  const char *text = rt_json_string (answer, "text");

  if (!asked)
    return FALSE;

  /* The question outlives the engine. */
  g_clear_error (error);
  rt_print (
      "%s\n",
      text != NULL
          ? text
          : "The owner has your request, and has yet to answer. Do not ask again, and cut nothing: end your turn. The answer will come as a message.");
  cli->exit_code = rt_json_bool (answer, "granted") ? 0 : 1;
  return TRUE;
}

gboolean
rt_budget_cli_ask (RtCli *cli, GError **error)
{
  const char *group = NULL, *file = NULL, *reason = "", *wait = NULL, *amount = NULL;
  const RtBudgetOption options[] = {
    { "group", "G", N_ ("For this group’s ceiling (source)"), &group },
    { "file", "PATH", N_ ("For this file’s cap"), &file },
    { "reason", "TEXT", N_ ("Why, for the owner to read"), &reason },
    { "wait", "SECONDS", N_ ("How long to wait for the answer (90)"), &wait },
    { NULL },
  };
  g_autofree char *target = NULL;
  gint64 seconds = WAIT_SECONDS;
  gint64 lines = 0;

  if (!rt_budget_cli_parse (cli, options, &amount, 1, error)
      || !rt_budget_cli_number (amount, "+N", &lines, error)
      || !rt_budget_cli_number (wait, "--wait", &seconds, error))
    return FALSE;
  if (group != NULL && file != NULL)
    return rt_fail (error, RT_ERROR_USAGE, "Give only one of --group and --file");
  if (rt_text_is_blank (reason))
    return rt_fail (error, RT_ERROR_USAGE, "The owner needs a reason: add --reason TEXT");
  if (rt_client_is_owner ())
    return rt_fail (
        error, RT_ERROR_USAGE,
        "Only an agent that ratchet runs can ask for room. A human grants it with “ratchet grant”.");
  target = file != NULL ? g_strconcat (RT_BUDGET_TARGET_FILE, file, NULL)
                        : g_strdup (group != NULL ? group : "source");
  if (!g_utf8_validate (target, -1, NULL) || !g_utf8_validate (reason, -1, NULL))
    return rt_fail (error, RT_ERROR_USAGE, "A request must be UTF-8 text");
  return request (cli,
                  rt_json_build ("folder", rt_cli_path (NULL), "target", rt_json_of_string (target),
                                 "lines", rt_json_of_int (lines), "reason",
                                 rt_json_of_string (reason), "wait", rt_json_of_int (seconds),
                                 NULL),
                  error);
}
