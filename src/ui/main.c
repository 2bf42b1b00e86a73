/* The window's program: the engine and its interface in one process. */
#include "api/server.h"
#include "base/error.h"
#include "base/paths.h"
#include "phone/phone.h"
#include "process/environment.h"
#include "ui/application.h"
#include "ui/scheduling.h"
#include "ui/widgets/dialog.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* Whoever started it from an app menu has no terminal to read. */
static void
explain (const GError *error)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  RtDialog dialog = { .heading = _ ("ratchet Cannot Start"), .body = error->message };

  g_printerr ("ratchet: %s\n", error->message);
  adw_init ();
  g_signal_connect_swapped (rt_dialog_show (NULL, &dialog, NULL, NULL, NULL), "unmap",
                            G_CALLBACK (g_main_loop_quit), loop);
  g_main_loop_run (loop);
}

int
main (int argc, char **argv)
{
  g_autoptr (RtServer) server = NULL;
  g_autoptr (GError) error = NULL;
  gboolean background = g_strv_contains ((const char *const *) argv, "--background");

  rt_i18n_init ();
  rt_environment_init ();
  signal (SIGPIPE, SIG_IGN);
  g_set_prgname (APP_ID);
  g_set_application_name ("ratchet");
  if (!gtk_init_check ())
    {
      g_printerr ("ratchet: %s\n",
                  _ ("There is no display to open the window on. Without one, use the commands "
                     "that “ratchet --help” lists."));
      return 2;
    }
  gtk_window_set_default_icon_name (APP_ID);

  rt_environment_add_login ();
  if (rt_claim_home (background ? RT_RANK_BACKGROUND : RT_RANK_WINDOW, &error))
    server = rt_server_new (RT_RANK_WINDOW, &error);
  if (g_error_matches (error, RT_ERROR, RT_ERROR_BUSY))
    return 0;
  if (server == NULL)
    {
      rt_claim_release ();
      explain (error);
      return rt_error_get_exit_code (error);
    }

  rt_phone_attach (rt_server_get_engine (server));
  rt_ask_for_short_turns ();

  /* A service opens its window when the bus asks for it. */
  rt_application_run (
      rt_server_get_engine (server),
      background || g_strv_contains ((const char *const *) argv, "--gapplication-service"));
  rt_server_stop (server);
  return 0;
}
