/* Random logs, in any order that a crash or a future Claude Code might give. */
#include "claude/session.h"

#define OURS(rest) "{'type':'ratchet','subtype':" rest "}"
#define SYSTEM(rest) "{'type':'system','subtype':" rest "}"

static const char *const lines[] = {
  OURS ("'said','uuid':'m#','text':'hi'"),
  OURS ("'fed','uuid':'m#'"),
  OURS ("'answered','request_id':'r#'"),
  OURS ("'resume','fresh':true"),
  OURS ("'launched'"),
  OURS ("'launched','changes':{'p#':['--x#']},'notes':{'q':'n'}"),
  OURS ("'end'"),
  OURS ("'end','stop':true"),
  OURS ("'exit','code':#,'stderr':'no --x1'"),
  OURS ("'exit','code':-1,'signal':9"),
  OURS ("'exit','lost':true,'unwatched':true"),
  OURS ("'exit','error':'no folder'"),
  SYSTEM (
      "'init','claude_code_version':'9.0.0','session_id':'s#','model':'m','permissionMode':'default'"),
  SYSTEM ("'init'"),
  SYSTEM ("'session_state_changed','state':'running'"),
  SYSTEM ("'session_state_changed','state':'idle'"),
  SYSTEM ("'api_retry','attempt':#"),
  SYSTEM ("'background_tasks_changed','tasks':[{'description':'t'}]"),
  SYSTEM ("'background_tasks_changed','tasks':[]"),
  "{'type':'command_lifecycle','command_uuid':'m#','state':'started'}",
  "{'type':'control_request','request_id':'r#','request':{'subtype':'can_use_tool','tool_name':'Bash','tool_use_id':'t#'}}",
  "{'type':'control_request','request_id':'r#','request':{'subtype':'can_use_tool','tool_name':'AskUserQuestion'}}",
  "{'type':'control_request','request_id':'r#','request':7}",
  "{'type':'control_cancel_request','request_id':'r#'}",
  "{'type':'user','message':{'content':[{'tool_use_id':'t#'},3]}}",
  "{'type':'assistant','message':{'content':[{'type':'tool_use'},{'text':'x'}],'usage':{'input_tokens':1e300}}}",
  "{'type':'result','total_cost_usd':#.5}",
  "{'type':'result','is_error':true,'api_error_status':40#}",
  "{'type':'conversation_reset'}",
  "{'type':['odd'],'subtype':null}",
};

static JsonObject *
parse_line (const char *pattern, char digit)
{
  g_autofree char *text = g_strdelimit (g_strdelimit (g_strdup (pattern), "'", '"'), "#", digit);
  JsonObject *line = rt_json_parse_object (text, -1, NULL);

  g_assert_nonnull (line);
  return line;
}

static void
event_cb (const char *name, RtPrompt *prompt, gpointer events)
{
  g_string_append_printf (events, "%s ", name);
}

static void
apply (RtSession *session, const char *pattern, char digit, GString *events)
{
  g_autoptr (JsonObject) line = parse_line (pattern, digit);

  rt_session_apply (session, line, event_cb, events);
}

static char *
print (const RtSession *session)
{
  g_autoptr (JsonObject) saved = rt_session_save (session);

  return rt_json_print_object (saved, FALSE);
}

static void
check_invariants (const RtSession *session, const GString *events)
{
  gboolean done = rt_session_get_status (session) == RT_STATUS_DONE;

  g_assert_true (events->len == 0 || g_str_has_prefix (events->str, "agent.started "));
  g_assert_true (events->len == 0 || strstr (events->str + 1, "agent.started") == NULL);
  g_assert_null (strstr (events->str, "agent.finished agent.finished"));
  g_assert_true (session->launched
                 || (!session->running && session->prompts->len == 0 && session->tasks == NULL));
  if (session->announced)
    g_assert_cmpint (done, ==, g_str_has_suffix (events->str, "agent.finished "));
  if (session->announced && done)
    g_assert_cmpint (session->outcome, !=, RT_OUTCOME_NONE);
}

/* A session that is saved and loaded after every line stays the same as one that never is. */
static void
test_random_logs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int round = 0; round < 200; round++)
    {
      g_autoptr (RtSession) steady = rt_session_new (NULL);
      g_autoptr (GString) events = g_string_new (NULL);
      g_autoptr (GString) reloaded_events = g_string_new (NULL);
      g_autofree char *saved = print (steady);
      double cost = 0;

      for (int step = 0; step < 50; step++)
        {
          const char *pattern =
              lines[step == 0 ? 0 : g_rand_int_range (rand, 0, G_N_ELEMENTS (lines))];
          char digit = (char) ('0' + g_rand_int_range (rand, 0, 3));
          g_autoptr (JsonObject) stored = rt_json_parse_object (saved, -1, NULL);
          g_autoptr (RtSession) reloaded = rt_session_new (stored);
          g_autofree char *expected = NULL;

          apply (steady, pattern, digit, events);
          apply (reloaded, pattern, digit, reloaded_events);
          expected = print (steady);
          g_free (saved);
          saved = print (reloaded);
          g_assert_cmpstr (saved, ==, expected);
          g_assert_cmpstr (reloaded_events->str, ==, events->str);
          g_assert_cmpfloat (steady->cost + steady->earlier_cost, >=, cost);
          cost = steady->cost + steady->earlier_cost;
          check_invariants (steady, events);
        }

      /* Stop always works. */
      apply (steady, OURS ("'end','stop':true"), '0', events);
      apply (steady, OURS ("'exit','code':0"), '0', events);
      g_assert_cmpint (rt_session_get_status (steady), ==, RT_STATUS_DONE);
      check_invariants (steady, events);
    }
}

static void
test_blame (void)
{
  g_autoptr (RtSession) session = rt_session_new (NULL);
  g_autoptr (GString) events = g_string_new (NULL);

  apply (session, lines[0], '0', events);
  apply (session, OURS ("'launched','changes':{'good':['--fine'],'bad':['--nope=1']}"), '0',
         events);
  apply (session, OURS ("'exit','code':1,'stderr':'error: unknown option --nope'"), '0', events);
  g_assert_true (rt_session_has_work (session));
  g_assert_cmpuint (json_object_get_size (session->rejected), ==, 1);
  g_assert_cmpstr (rt_json_string (session->rejected, "bad"), ==,
                   "Claude Code rejected its option --nope=1");

  /* If it fails without the plugin too, the plugin is not blamed, and nothing starts again. */
  apply (session, OURS ("'launched','notes':{'bad':'bad skipped'}"), '0', events);
  apply (session, OURS ("'exit','code':1,'stderr':'broken'"), '0', events);
  g_assert_false (rt_session_has_work (session));
  g_assert_null (session->launch_notes);
  g_assert_cmpstr (session->error, ==, "Claude Code quit with code 1: broken");
  g_assert_cmpstr (events->str, ==, "agent.started agent.working agent.finished ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/session/random-logs", test_random_logs);
  g_test_add_func ("/session/blame", test_blame);
  return g_test_run ();
}
