/* The headless engine: `ratchet serve`, or with --on-demand the one that a command starts. */
#include "api/server.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "phone/phone.h"
#include "process/environment.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <unistd.h>

#define LEAVE_AFTER_SECONDS 30

typedef struct
{
  RtServer *server;
  GMainLoop *loop;
  guint leave_source;
  gboolean yielded;
} Host;

static gboolean
signal_cb (gpointer loop)
{
  g_main_loop_quit (loop);
  return G_SOURCE_CONTINUE;
}

static void
yield_cb (Host *host)
{
  host->yielded = TRUE;
  g_main_loop_quit (host->loop);
}

static gboolean
leave_cb (gpointer data)
{
  Host *host = data;
  RtEngine *engine = rt_server_get_engine (host->server);

  host->leave_source = 0;
  if (!rt_server_has_clients (host->server) && !rt_engine_is_needed (engine)
      && !rt_phone_is_on (rt_phone_for (engine)))
    g_main_loop_quit (host->loop);
  return G_SOURCE_REMOVE;
}

static void
plan_to_leave (Host *host)
{
  g_clear_handle_id (&host->leave_source, g_source_remove);
  host->leave_source = g_timeout_add_seconds (LEAVE_AFTER_SECONDS, leave_cb, host);
}

static void
leave_when_unneeded (Host *host)
{
  RtEngine *engine = rt_server_get_engine (host->server);
  GCallback plan = G_CALLBACK (plan_to_leave);

  g_signal_connect_swapped (host->server, "vacated", plan, host);
  g_signal_connect_swapped (rt_engine_get_agents (engine), "agent-changed", plan, host);
  g_signal_connect_swapped (rt_engine_get_plugins (engine), "changed", plan, host);
  g_signal_connect_swapped (rt_engine_get_away (engine), "changed", plan, host);
  plan_to_leave (host);
}

static void
announce_ready (void)
{
  printf ("ready %s\n", rt_home ());
  fflush (stdout);
}

/* The command that started us reads our output only until we are ready. */
static void
detach_output (void)
{
  g_autofree char *path = rt_home_path ("engine.log", NULL);
  g_auto (RtFd) log = open (path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  g_auto (RtFd) null = open ("/dev/null", O_WRONLY | O_CLOEXEC);

  dup2 (null, STDOUT_FILENO);
  dup2 (log >= 0 ? log : null, STDERR_FILENO);
}

static RtServer *
start (RtRank rank, GError **error)
{
  if (!rt_claim_home (rank, error))
    return NULL;

  /* Neither a service nor a Flatpak is handed the PATH of the owner's shell. */
  if (rt_sandbox_is_active () || (g_getenv ("INVOCATION_ID") != NULL && g_getenv ("SHLVL") == NULL))
    rt_environment_add_login ();
  return rt_server_new (rank, error);
}

static gboolean
serve (RtRank rank, gboolean *yielded, GError **error)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (RtServer) server = start (rank, error);
  Host host = { server, loop };

  if (server == NULL)
    return FALSE;
  rt_phone_attach (rt_server_get_engine (server));
  g_unix_signal_add (SIGTERM, signal_cb, loop);
  g_unix_signal_add (SIGINT, signal_cb, loop);
  g_unix_signal_add (SIGHUP, signal_cb, loop);
  g_signal_connect_swapped (rt_server_get_engine (server), "quit", G_CALLBACK (g_main_loop_quit),
                            loop);
  g_signal_connect_swapped (server, "yield", G_CALLBACK (yield_cb), &host);
  announce_ready ();
  if (rank == RT_RANK_ON_DEMAND)
    {
      detach_output ();
      leave_when_unneeded (&host);
    }
  g_main_loop_run (loop);
  rt_server_stop (server);
  *yielded = host.yielded;
  return TRUE;
}

static void
exit_cb (int number)
{
  _exit (0);
}

int
main (int argc, char **argv)
{
  RtRank rank = g_strcmp0 (argv[1], "--on-demand") == 0 ? RT_RANK_ON_DEMAND : RT_RANK_SERVE;
  g_autofree char *program = rt_libexec_path ("ratchet-engine");
  g_autoptr (GError) error = NULL;
  gboolean yielded = FALSE;

  rt_i18n_init ();
  rt_environment_init ();

  /* While it waits for the home, it has nothing to clean up. */
  signal (SIGTERM, exit_cb);
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  if (serve (rank, &yielded, &error))
    {
      /* It waits for the window as a new process, with nothing of the old engine left in it. */
      if (yielded && rank == RT_RANK_SERVE)
        execv (program, argv);
      return 0;
    }
  if (rank == RT_RANK_ON_DEMAND && g_error_matches (error, RT_ERROR, RT_ERROR_BUSY))
    {
      announce_ready ();
      return 0;
    }
  fprintf (stderr, rank == RT_RANK_SERVE ? "ratchet: %s\n" : "%s\n", error->message);
  return rt_error_get_exit_code (error);
}
