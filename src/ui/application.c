#include "ui/application.h"

#include "base/problems.h"
#include "desktop/actions.h"
#include "ui/desktop/presence.h"
#include "ui/no-theme.h"
#include "ui/text/preedit.h"

#include <glib-unix.h>

typedef struct
{
  RtEngine *engine;
  RtPresence *presence;
  gboolean background; /* The activation that every start brings opens no window. */
} Run;

/* As one sheet, since each widget's style is looked up in every sheet. */
static void
load_styles (void)
{
  g_auto (GStrv) folders = g_resources_enumerate_children (RT_RESOURCES, 0, NULL);
  g_autoptr (GString) sheet = g_string_new ("@import 'resource://" RT_RESOURCES "/style.css';");
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (RT_RESOURCES, folders[i], "style.css", NULL);

      if (g_resources_get_info (path, 0, NULL, NULL, NULL))
        g_string_append_printf (sheet, "@import 'resource://%s';", path);
    }
  gtk_css_provider_load_from_data (provider, sheet->str, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* GTK parses a theme of its own, for a tenth of the start, which libadwaita then throws away unless
 * $GTK_THEME is set. The look-up registers GTK's resources, so that ours come later and win. */
static void
skip_gtk_theme (void)
{
  if (g_getenv ("GTK_THEME") == NULL
      && g_resources_get_info ("/org/gtk/libgtk/theme/Default/gtk.css", 0, NULL, NULL, NULL))
    rt_no_theme_register_resource ();
}

static gboolean
signal_cb (gpointer application)
{
  g_application_quit (application);
  return G_SOURCE_CONTINUE;
}

static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_application_quit (application);
}

static void
set_away_cb (GSimpleAction *action, GVariant *state, gpointer away)
{
  g_autoptr (GError) error = NULL;
  gboolean on = g_str_equal (g_variant_get_string (state, NULL), "on");

  if (!(on ? rt_away_turn_on (away, 0, &error) : rt_away_turn_off (away, &error)))
    rt_problem_report ("%s", error->message);
}

static void
startup_cb (GtkApplication *application, Run *run)
{
  load_styles ();
  rt_preedit_guard_text_views ();
  run->presence = rt_presence_new (application, run->engine);
}

static void
activate_cb (GtkApplication *application, Run *run)
{
  if (!run->background)
    rt_presence_present (run->presence);
  run->background = FALSE;
}

/* While the engine still runs, so that widgets can store what was typed into them. */
static void
shutdown_cb (GtkApplication *application, Run *run)
{
  g_clear_object (&run->presence);
  while (gtk_application_get_windows (application) != NULL)
    gtk_window_destroy (gtk_application_get_windows (application)->data);
}

static void
set_keys (GtkApplication *application)
{
  static const char *const keys[][3] = {
    { "app.quit", "<Control>q" },         { "app.show-page::settings", "<Control>comma" },
    { "window.close", "<Control>w" },     { "win.new-task", "<Control>n" },
    { "win.next-waiting", "<Control>j" }, { "win.away", "<Control><Shift>a" },
    { "win.main-menu", "F10" },           { "win.shortcuts", "<Control>question" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_application_set_accels_for_action (application, keys[i][0], keys[i] + 1);
  for (guint i = 0; rt_pages[i] != NULL; i++)
    {
      g_autofree char *action = g_strconcat ("win.show-page::", rt_pages[i]->id, NULL);
      g_autofree char *key = g_strdup_printf ("<Alt>%u", i + 1);

      gtk_application_set_accels_for_action (application, action, (const char *[]){ key, NULL });
    }
}

void
rt_application_run (RtEngine *engine, gboolean background)
{
  static const GActionEntry actions[] = { { "quit", quit_cb } };
  static const int signals[] = { SIGTERM, SIGINT, SIGHUP };
  Run run = { engine, NULL, background };

  /* There is one window for each ratchet home, which its claim sees to, and not for each bus. */
  g_autoptr (AdwApplication) application = adw_application_new (APP_ID, G_APPLICATION_NON_UNIQUE);

  skip_gtk_theme ();

  /* With one, GTK would add a path for icons, and read the whole icon theme a second time. */
  g_application_set_resource_base_path (G_APPLICATION (application), NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  g_action_map_add_action_entries (G_ACTION_MAP (application),
                                   &(GActionEntry){ RT_ACTION_SET_AWAY, set_away_cb, "s" }, 1,
                                   rt_engine_get_away (engine));
  g_signal_connect (application, "startup", G_CALLBACK (set_keys), NULL);
  g_signal_connect (application, "startup", G_CALLBACK (startup_cb), &run);
  g_signal_connect (application, "activate", G_CALLBACK (activate_cb), &run);
  g_signal_connect (application, "shutdown", G_CALLBACK (shutdown_cb), &run);
  g_signal_connect_object (engine, "quit", G_CALLBACK (g_application_quit), application,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (engine, "present", G_CALLBACK (g_application_activate), application,
                           G_CONNECT_SWAPPED);

  /* These stay for the engine's shutdown, which a second signal must not cut short. */
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_unix_signal_add_full (G_PRIORITY_DEFAULT, signals[i], signal_cb, g_object_ref (application),
                            g_object_unref);
  g_application_run (G_APPLICATION (application), 0, NULL);
  g_signal_handlers_disconnect_by_data (engine, application);
}
