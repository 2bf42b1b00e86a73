#include "plugins/sources/clone-failure.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define MAX_QUOTE_CHARS 200

/* The first that matches counts: git ends most failures of ssh on the same words. */
static const struct
{
  const char *pattern;
  const char *advice;
} causes[] = {
  { "No space left on device|Out of diskspace|Disk quota exceeded",
    N_ ("The disk is full. Make room, and try again.") },
  { "Host key verification failed",
    N_ ("ssh does not know this server’s key, or the key has changed. Connect once with ssh in a terminal to check it.") },
  { "Permission denied \\(",
    N_ ("The server did not accept your ssh key. Add the key to your account there and to ssh-agent, or use an https:// link.") },
  { "could not read (Username|Password)|Authentication failed|returned error: 40[13]",
    N_ ("The repo is private or does not exist. Check the link, and that your git can sign in there without asking.") },
  { "certificate (verif|problem|subject)|SSL: ",
    N_ ("The server’s certificate is not trusted. Check the link, or name its authority in git’s http.sslCAInfo.") },
  { "Could not resolve|Failed to connect|Connection (refused|reset|timed out|closed)|unreachable|No route to host|too slow|returned error: (5|429)|early EOF",
    N_ ("The server cannot be reached or does not answer. Check the link and your connection, and try again.") },
  { "Remote branch .* not found", N_ ("The repo has no such branch or tag. Check its name.") },
  { "not our ref|unadvertised object|couldn't find remote ref",
    N_ ("The repo does not have the commit that is asked for. Ask for another, or tell whoever named it.") },
  { "Needed a single revision",
    N_ ("The repo has no commits on its default branch. Push one, or name a branch.") },
  { "repository.* not found|does not appear to be a git repo|is this a git repo|could not be found",
    N_ ("There is no git repo there, or your account cannot see it. Check the link.") },
};

static char *
explain (const GError *error)
{
  g_autofree char *quote = rt_text_summarize (error->message, MAX_QUOTE_CHARS);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return g_strdup (_ ("It took longer than 10 minutes. Clone it yourself, and add the folder."));
  if (!g_error_matches (error, RT_ERROR, RT_ERROR_FAILED))
    return g_strdup (error->message);
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    if (g_regex_match_simple (causes[i].pattern, error->message, G_REGEX_CASELESS, 0))
      return g_strdup (_ (causes[i].advice));
  return g_strdup_printf (_ ("git says “%s”. Try “git clone” in a terminal to see more."), quote);
}

void
rt_clone_explain_failure (const char *link, GError *error)
{
  g_autofree char *why = explain (error);

  g_free (error->message);
  error->message = g_strdup_printf (_ ("Cannot clone %s. %s"), link, why);
}
