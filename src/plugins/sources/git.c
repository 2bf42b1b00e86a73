/* Git links, cloned with the owner's git and login. */
#include "plugins/sources/git.h"

#include "base/error.h"
#include "base/text.h"
#include "plugins/codework/spec.h"
#include "plugins/sources/clone-failure.h"
#include "plugins/sources/source.h"
#include "process/git.h"

#include <glib/gi18n.h>

#define CLONE_TIMEOUT_MS (10 * 60 * 1000)

/* Neither user nor host can start with a dash, which ssh would read as an option. */
#define USER "([A-Za-z0-9_][A-Za-z0-9._%+-]*@)"
#define HOST "([A-Za-z0-9][A-Za-z0-9._-]*|\\[[0-9A-Fa-f:]+\\])"
#define LINK                                                                                       \
  "^((https|ssh)://" USER "?" HOST "(:[0-9]+)?/|file:///|" USER HOST ":(?![-:]))[^[:cntrl:]]+\\z"

/* NULL unless `text` is a link as npm writes one, such as git+LINK#REF or github:OWNER/REPO. */
static RtSpec *
parse_npm_link (const char *text)
{
  g_autoptr (RtSpec) spec = rt_spec_parse (text, "/", NULL);

  return spec != NULL && spec->kind == RT_SPEC_GIT ? g_steal_pointer (&spec) : NULL;
}

static gboolean
claims (const char *text, const char *path)
{
  g_autoptr (RtSpec) spec = parse_npm_link (text);

  return (path == NULL || !g_file_test (path, G_FILE_TEST_EXISTS))
         && (spec != NULL || strstr (text, "://") != NULL || strstr (text, "::") != NULL
             || g_regex_match_simple ("^[^/@]++@[^/]+:", text, 0, 0));
}

static gboolean
check_link (const char *link, const char *ref, GError **error)
{
  g_autofree char *shown = rt_text_summarize (link, 200);

  if (g_regex_match_simple ("^[a-z]+://[^/:]*+:[^/]*@", link, 0, 0))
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
build_remote (const char *folder)
{
  RtCommand *command =
      rt_git_new (folder, "-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60", NULL);

  /* Nobody is there to answer a password window, least of all in the daily check. */
  rt_command_setenv (command, "GIT_ASKPASS", "");
  rt_command_setenv (command, "SSH_ASKPASS_REQUIRE", "never");
  rt_command_setenv (command, "GCM_INTERACTIVE", "never");

  /* A failure is told by its words. */
  rt_command_setenv (command, "LANGUAGE", "en");
  command->timeout_ms = CLONE_TIMEOUT_MS;
  return command;
}

static gboolean
clone_ref (const char *link, const char *ref, const char *folder, GCancellable *cancellable,
           GError **error)
{
  RtCommand *command = build_remote ("/");

  rt_command_add (command, "clone", "--quiet", "--depth=1", "--no-recurse-submodules",
                  "--template=", NULL);
  if (ref != NULL)
    g_ptr_array_add (command->argv, g_strconcat ("--branch=", ref, NULL));
  rt_command_add (command, "--", link, folder, NULL);
  return rt_git_do (command, cancellable, error);
}

/* git clones branches and tags only. */
static gboolean
clone_commit (const char *link, const char *commit, const char *folder, GCancellable *cancellable,
              GError **error)
{
  const char *hash = strlen (commit) > 40 ? "--object-format=sha256" : "--object-format=sha1";
  const char *const steps[][8] = {
    { "init", "--quiet", "--template=", hash, "--", folder },
    { "fetch", "--quiet", "--depth=1", "--no-recurse-submodules", "--", link, commit },
    { "checkout", "--quiet", "--detach", commit },
  };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      RtCommand *command = build_remote (i == 0 ? "/" : folder);

      rt_command_addv (command, steps[i]);
      if (!rt_git_do (command, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

char *
rt_repo_download (const char *link, const char *ref, const char *commit, const char *folder,
                  GCancellable *cancellable, GError **error)
{
  char *head = NULL;

  if (!check_link (link, ref, error))
    return NULL;
  if (commit != NULL ? clone_commit (link, commit, folder, cancellable, error)
                     : clone_ref (link, ref, folder, cancellable, error))
    {
      RtCommand *command = build_remote (folder);

      rt_command_add (command, "rev-parse", "--verify", "HEAD", NULL);
      head = rt_git_read (command, cancellable, error);
    }
  if (head == NULL && error != NULL)
    rt_clone_explain_failure (link, *error);
  return head;
}

gboolean
rt_repo_is_at (const char *link, const char *commit, GCancellable *cancellable)
{
  RtCommand *command = build_remote ("/");
  g_autofree char *head = NULL;

  rt_command_add (command, "ls-remote", "--", link, "HEAD", NULL);
  head = rt_git_read (command, cancellable, NULL);
  return head != NULL && g_str_has_prefix (head, commit);
}

gboolean
rt_fetch_clone (RtFetch *self, const char *link, const char *ref, JsonObject *origin,
                GError **error)
{
  g_autoptr (JsonObject) taken = origin;
  g_autofree char *folder = check_link (link, ref, error) ? rt_fetch_new_path (self, error) : NULL;
  g_autofree char *commit = NULL;
  RtFetched *fetched;

  if (folder == NULL)
    return FALSE;
  rt_fetch_report (self, _ ("Cloning %s"), link);
  if ((commit = rt_repo_download (link, ref, NULL, folder, self->cancellable, error)) == NULL)
    return FALSE;
  if (!rt_fetch_deliver (self, folder, g_steal_pointer (&taken), error))
    {
      g_prefix_error (error, "%s: ", link);
      return FALSE;
    }
  fetched = rt_fetch_get_last (self);
  if (*fetched->manifest->version == '\0')
    json_object_set_string_member (fetched->origin, "revision", commit);
  return TRUE;
}

static gboolean
fetch_ref (RtFetch *fetch, const char *link, const char *ref, GError **error)
{
  JsonObject *origin = rt_origin_new (&rt_git_source, link);

  if (ref != NULL)
    json_object_set_string_member (origin, "ref", ref);
  return rt_fetch_clone (fetch, link, ref, origin, error);
}

static gboolean
fetch_link (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  g_autoptr (RtSpec) spec = parse_npm_link (text);

  if (spec == NULL)
    return fetch_ref (fetch, text, NULL, error);
  if (spec->subfolder != NULL)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("Name a plugin in a repo’s subfolder in ~/.codework/settings.jsonc"));
  return fetch_ref (fetch, spec->target, spec->version, error);
}

static gboolean
fetch_update (RtFetch *fetch, JsonObject *origin, GError **error)
{
  return fetch_ref (fetch, rt_json_string (origin, "location"), rt_json_string (origin, "ref"),
                    error);
}

static char *
describe (JsonObject *origin)
{
  g_autofree char *link =
      g_strjoin ("#", rt_json_string (origin, "location"), rt_json_string (origin, "ref"), NULL);

  return g_strdup_printf (_ ("Git link %s"), link);
}

const RtSource rt_git_source = { "git", claims, fetch_link, fetch_update, describe };
