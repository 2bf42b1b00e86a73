/* The commands that only look. */
#include "base/error.h"
#include "budget/approvals.h"
#include "budget/format.h"
#include "cli/budget/commands.h"
#include "cli/output.h"
#include "process/command.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <unistd.h>

/* The exit code with which a hook makes an agent read its stderr. */
#define HOOK_BLOCKS 2

#define EVENT_WAIT_MS 2000
#define EVENT_LIMIT ((gsize) 64 << 20)

/* Whether the agent was sent back once already. A harness may leave standard input open. */
static gboolean
read_stop_hook_active (void)
{
  gint64 deadline = g_get_monotonic_time () / 1000 + EVENT_WAIT_MS;
  struct pollfd input = { STDIN_FILENO, POLLIN };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (JsonObject) event = NULL;
  char data[65536];
  gssize length;

  while (!isatty (STDIN_FILENO) && text->len < EVENT_LIMIT
         && poll (&input, 1, (int) MAX (deadline - g_get_monotonic_time () / 1000, 0)) > 0
         && (length = read (STDIN_FILENO, data, sizeof data)) > 0)
    g_string_append_len (text, data, length);
  event = rt_json_parse_output (text->str, (gssize) text->len, NULL);
  return rt_json_bool (event, "stop_hook_active") || rt_json_double (event, "stop_hook_active") != 0
         || (rt_json_string (event, "stop_hook_active") != NULL
             && !rt_json_string_is (event, "stop_hook_active", ""));
}

static gboolean
accept_none_cb (const RtBudgetGrant *grant)
{
  return FALSE;
}

/* An agent that ratchet runs gains nothing from a grant line of its own making. */
static RtBudgetGrantFilter
choose_filter (void)
{
  return g_getenv (RT_TOKEN_VARIABLE) != NULL ? rt_budget_is_approved : NULL;
}

static void
print_verdict (const RtBudgetReport *report, gboolean is_hook, gboolean as_json)
{
  g_autofree char *text = NULL;

  if (as_json)
    {
      rt_budget_cli_print_json (is_hook, rt_budget_report_verdict_json (report));
      return;
    }
  text = rt_budget_report_verdict (report, report->violations->len > 0 && !rt_client_is_owner ());
  rt_budget_cli_print (is_hook, text);
}

static void
print_last_word (const RtBudgetReport *report)
{
  g_autofree char *verdict = rt_budget_report_verdict (report, FALSE);

  verdict[strcspn (verdict, "\n")] = '\0';
  if (report->violations->len == 0)
    rt_print_error ("%s", verdict + strlen ("ratchet: "));
  else
    rt_print_error ("still %s. Stop and ask a human.", verdict + strlen ("ratchet: "));
}

gboolean
rt_budget_cli_check (RtCli *cli, GError **error)
{
  RtBudgetQuery query = { .folder = "." };
  const char *json = NULL, *hook = NULL, *staged = NULL, *no_grants = NULL, *uncached = NULL;
  const RtBudgetOption options[] = {
    { "base", "REF", N_ ("Trust the budget where this branch left REF"), &query.base },
    { "json", NULL, N_ ("Print JSON"), &json },
    { "hook", NULL, N_ ("Act as an agent’s Stop hook"), &hook },
    { "staged", NULL, N_ ("Measure what is staged"), &staged },
    { "no-grants", NULL, N_ ("Accept no new grant"), &no_grants },
    { "uncached", NULL, N_ ("Count every file again"), &uncached },
    { NULL },
  };
  g_autoptr (RtBudgetReport) report = NULL;
  g_autoptr (GError) cause = NULL;
  g_autofree char *index = NULL;
  gboolean again = FALSE;

  if (rt_budget_cli_parse (cli, options, NULL, 0, &cause))
    {
      again = hook != NULL && read_stop_hook_active ();
      query.staged = staged != NULL;
      query.uncached = uncached != NULL;
      query.accept = no_grants != NULL    ? accept_none_cb
                     : query.base == NULL ? choose_filter ()
                                          : NULL;
      if (g_getenv ("GIT_INDEX_FILE") != NULL)
        query.index = index = g_canonicalize_filename (g_getenv ("GIT_INDEX_FILE"), NULL);
      report = rt_budget_check (&query, RT_BUDGET_WITH_REASONS | (json ? RT_BUDGET_WITH_GROWTH : 0),
                                &cause);
    }
  if (report == NULL && hook != NULL)
    {
      /* An agent is not held up by what it cannot mend. */
      rt_print_error ("error: %s", cause->message);
      return TRUE;
    }
  if (report == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  if (report->damage != NULL && hook == NULL)
    return rt_fail (error, RT_ERROR_INVALID, "%s", report->damage);
  if (again)
    print_last_word (report);
  else
    print_verdict (report, hook != NULL, json != NULL);
  if (report->violations->len > 0 && !again)
    cli->exit_code = hook != NULL ? HOOK_BLOCKS : 1;
  return TRUE;
}

static void
run_meter (RtCli *cli, const RtBudgetQuery *query)
{
  g_autoptr (RtBudgetReport) report = rt_budget_check (query, 0, NULL);
  g_autofree char *warning = report != NULL ? rt_budget_report_meter (report) : NULL;

  if (warning == NULL)
    return;
  rt_budget_cli_print (TRUE, warning);
  cli->exit_code = HOOK_BLOCKS;
}

gboolean
rt_budget_cli_headroom (RtCli *cli, GError **error)
{
  RtBudgetQuery query = { .folder = ".", .accept = choose_filter () };
  const char *json = NULL, *hook = NULL;
  const RtBudgetOption options[] = {
    { "json", NULL, N_ ("Print JSON"), &json },
    { "hook", NULL, N_ ("Act as an agent’s hook after an edit"), &hook },
    { NULL },
  };
  g_autoptr (RtBudgetReport) report = NULL;
  g_autofree char *text = NULL;
  gboolean parsed = rt_budget_cli_parse (cli, options, NULL, 0, error);

  if (hook != NULL)
    {
      if (parsed)
        run_meter (cli, &query);
      else
        rt_print_error ("error: %s", (*error)->message);
      g_clear_error (error);
      return TRUE;
    }
  if (!parsed || (report = rt_budget_check (&query, RT_BUDGET_WITH_NEAR_FILES, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < report->violations->len; i++)
    {
      RtBudgetViolation *violation = report->violations->pdata[i];

      if (violation->kind == RT_BUDGET_BAD_CONFIG || violation->kind == RT_BUDGET_UNREADABLE_FILE)
        return rt_fail (error, RT_ERROR_INVALID, "%s", violation->message);
    }
  if (json != NULL)
    rt_budget_cli_print_json (FALSE, rt_budget_report_headroom_json (report));
  else
    rt_budget_cli_print (FALSE, text = rt_budget_report_headroom (report));
  return TRUE;
}

/* What an agent reads at its start. Where there is no budget, that is nothing. */
gboolean
rt_budget_cli_brief (RtCli *cli, GError **error)
{
  RtBudgetQuery query = { .folder = ".", .accept = choose_filter () };
  g_autoptr (RtBudgetReport) report = rt_budget_check (&query, RT_BUDGET_WITH_NEAR_FILES, NULL);
  g_autofree char *text = report != NULL ? rt_budget_report_headroom (report) : NULL;

  if (text != NULL)
    rt_print (
        "%sThese are limits on lines of code, and you cannot finish over them. Reuse or delete "
        "code to make room. If the task needs more, ask the owner:\n"
        "  ratchet budget ask +N [--group G | --file PATH] --reason TEXT\n",
        text);
  return TRUE;
}

gboolean
rt_budget_cli_grants (RtCli *cli, GError **error)
{
  RtBudgetQuery query = { .folder = "." };
  const char *json = NULL;
  const RtBudgetOption options[] = {
    { "base", "REF", N_ ("Mark those made since this branch left REF"), &query.base },
    { "json", NULL, N_ ("Print JSON"), &json },
    { NULL },
  };
  g_autoptr (GPtrArray) grants = NULL;

  if (!rt_budget_cli_parse (cli, options, NULL, 0, error)
      || (grants = rt_budget_list_grants (&query, error)) == NULL)
    return FALSE;
  if (json != NULL)
    rt_budget_cli_print_json (FALSE, rt_budget_grants_json (grants));
  else if (grants->len == 0)
    rt_print ("No grants yet.\n");
  for (guint i = 0; json == NULL && i < grants->len; i++)
    {
      RtBudgetGrant *grant = grants->pdata[i];
      g_autofree char *text = rt_budget_grant_describe (grant);

      rt_print ("%-10.10s  %s%s\n", grant->time, text, grant->is_new ? " (new)" : "");
    }
  return TRUE;
}

static void
print_point_cb (JsonArray *history, guint number, JsonNode *node, gpointer unused)
{
  JsonObject *point = json_node_get_object (node);
  JsonObject *groups = rt_json_object (point, "groups");
  g_autoptr (GList) names = rt_json_list_keys (groups);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (rt_json_int (point, "time"));
  g_autofree char *day = time != NULL ? g_date_time_format (time, "%F") : g_strdup ("?");

  rt_print ("%s  %.10s", day, rt_json_string (point, "commit"));
  for (GList *name = names; name != NULL; name = name->next)
    rt_print ("  %s %s", (char *) name->data,
              RT_COMMAS (rt_json_int (rt_json_object (groups, name->data), "lines")));
  rt_print ("\n");
}

gboolean
rt_budget_cli_history (RtCli *cli, GError **error)
{
  const char *json = NULL, *points = NULL;
  const RtBudgetOption options[] = {
    { "points", "N", N_ ("How many commits to measure (20)"), &points },
    { "json", NULL, N_ ("Print JSON"), &json },
    { NULL },
  };
  g_autoptr (JsonNode) history = NULL;
  gint64 count = 20;

  if (!rt_budget_cli_parse (cli, options, NULL, 0, error)
      || !rt_budget_cli_number (points, "--points", &count, error))
    return FALSE;
  history = rt_budget_history (&(RtBudgetQuery){ .folder = "." }, MIN (count, G_MAXINT), error);
  if (history == NULL)
    return FALSE;
  if (json != NULL)
    rt_budget_cli_print_json (FALSE, g_steal_pointer (&history));
  else
    json_array_foreach_element (json_node_get_array (history), print_point_cb, NULL);
  return TRUE;
}
