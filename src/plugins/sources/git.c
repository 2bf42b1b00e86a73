/* Git links, cloned with the owner's git and login. */
#include "process/git.h"

#include "base/error.h"
#include "base/text.h"
#include "plugins/sources/source.h"

#include <glib/gi18n.h>

#define CLONE_TIMEOUT_MS (10 * 60 * 1000)

/* Neither user nor host can start with a dash, which ssh would read as an option. */
#define USER "([A-Za-z0-9_][A-Za-z0-9._%+-]*@)"
#define HOST "([A-Za-z0-9][A-Za-z0-9._-]*|\\[[0-9A-Fa-f:]+\\])"
#define LINK                                                                                       \
  "^((https|ssh)://" USER "?" HOST "(:[0-9]+)?/|file:///|" USER HOST ":(?![-:]))[^[:cntrl:]]+\\z"

static gboolean
claims (const char *text, const char *path)
{
  return (path == NULL || !g_file_test (path, G_FILE_TEST_EXISTS))
         && (strstr (text, "://") != NULL || strstr (text, "::") != NULL
             || g_regex_match_simple ("^[^/]+@[^/]+:", text, 0, 0));
}

static gboolean
check_link (const char *link, const char *ref, GError **error)
{
  g_autofree char *shown = rt_text_summarize (link, 200);

  if (g_regex_match_simple ("^[a-z]+://[^/]*:[^/]*@", link, 0, 0))
    return rt_fail (
        error, RT_ERROR_REFUSED,
        _ ("A git link cannot hold a password. Leave it out: ratchet uses your own git login."));
  if (!g_regex_match_simple (LINK, link, 0, 0))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("%s is not a git link. One starts with https:// or git@."), shown);
  if (ref != NULL && (*ref == '-' || *ref == '\0'))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("%s: its ref is not a branch or tag"), shown);
  return TRUE;
}

static RtCommand *
build_clone (const char *link, const char *ref, const char *folder)
{
  RtCommand *command =
      rt_git_new ("/", "-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60", "clone",
                  "--quiet", "--depth=1", "--no-recurse-submodules", "--template=", NULL);

  if (ref != NULL)
    g_ptr_array_add (command->argv, g_strconcat ("--branch=", ref, NULL));
  rt_command_add (command, "--", link, folder, NULL);

  /* Nobody is there to answer a password window, least of all in the daily check. */
  rt_command_setenv (command, "GIT_ASKPASS", "");
  rt_command_setenv (command, "SSH_ASKPASS_REQUIRE", "never");
  rt_command_setenv (command, "GCM_INTERACTIVE", "never");
  command->timeout_ms = CLONE_TIMEOUT_MS;
  return command;
}

gboolean
rt_fetch_clone (RtFetch *self, const char *link, const char *ref, JsonObject *origin,
                GError **error)
{
  g_autoptr (JsonObject) taken = origin;
  g_autofree char *folder = check_link (link, ref, error) ? rt_fetch_new_path (self, error) : NULL;
  g_autoptr (RtOutput) output = NULL;

  if (folder == NULL)
    return FALSE;
  rt_fetch_report (self, _ ("Cloning %s"), link);
  output = rt_git_run (build_clone (link, ref, folder), self->cancellable, error);
  if (output != NULL && rt_fetch_deliver (self, folder, g_steal_pointer (&taken), error))
    return TRUE;
  g_prefix_error (error, "%s: ", link);
  return FALSE;
}

static gboolean
fetch_link (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  return rt_fetch_clone (fetch, text, NULL, rt_origin_new (&rt_git_source, text), error);
}

static gboolean
fetch_update (RtFetch *fetch, JsonObject *origin, GError **error)
{
  return fetch_link (fetch, rt_json_string (origin, "location"), NULL, error);
}

static char *
describe (JsonObject *origin)
{
  return g_strdup_printf (_ ("Git link %s"), rt_json_string (origin, "location"));
}

const RtSource rt_git_source = { "git", claims, fetch_link, fetch_update, describe };
