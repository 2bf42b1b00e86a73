#include "ui/desktop/presence.h"

#include "base/error.h"
#include "base/sandbox.h"
#include "base/text.h"
#include "desktop/actions.h"
#include "desktop/background.h"
#include "desktop/notifier.h"
#include "desktop/tray.h"
#include "ui/widgets/dialog.h"
#include "ui/window.h"

#include <glib/gi18n.h>

#define SECTION "background"

struct _RtPresence
{
  GObject parent_instance;
  GtkApplication *application;
  RtEngine *engine;
  GtkWindow *window;
  RtNotifier *notifier;
  RtTray *tray;
  char *token;
  guint name;
};

G_DEFINE_FINAL_TYPE (RtPresence, rt_presence, G_TYPE_OBJECT)

static void
quit_cb (GtkWidget *window, gpointer unused)
{
  gtk_widget_activate_action (window, "app." RT_ACTION_QUIT, NULL);
}

static void
requested_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  g_autoptr (GError) error = NULL;
  RtDialog dialog = { .heading = _ ("ratchet Cannot Keep Running"), .accept = _ ("_Quit") };

  /* A portal that said no would kill it. With no portal, nothing will. */
  if (rt_background_request_finish (result, &error)
      || !g_error_matches (error, RT_ERROR, RT_ERROR_REFUSED))
    {
      gtk_widget_hide (window);
      return;
    }
  dialog.body = error->message;
  rt_dialog_show (window, &dialog, quit_cb, NULL, NULL);
}

static void
go_to_background (GtkWidget *window, RtSettings *settings)
{
  if (rt_sandbox_is_active ())
    rt_background_request_async (settings, TRUE, rt_background_starts_at_login (settings, TRUE),
                                 requested_cb, g_object_ref (window));
  else
    gtk_widget_hide (window);
}

static void
understood_cb (GtkWidget *window, gpointer settings)
{
  g_autoptr (JsonObject) section = rt_json_build ("explained", rt_json_of_bool (TRUE), NULL);

  rt_settings_set_section_later (settings, SECTION, section);
  go_to_background (window, settings);
}

static void
explain (RtPresence *self)
{
  RtDialog dialog = { .heading = _ ("ratchet Keeps Running"), .accept = _ ("Close _Window") };

  if (self->tray != NULL && rt_tray_is_shown (self->tray))
    dialog.body = _ (
        "It will tell you when an agent needs you. Its icon in the tray brings the window back, and has Quit.");
  else
    dialog.body = _ (
        "It will tell you when an agent needs you. Open ratchet again to bring the window back. To end it, choose Quit in the main menu.");
  rt_dialog_show (GTK_WIDGET (self->window), &dialog, understood_cb,
                  rt_engine_get_settings (self->engine), NULL);
}

static gboolean
close_request_cb (RtPresence *self)
{
  RtSettings *settings = rt_engine_get_settings (self->engine);

  if (g_str_equal (rt_settings_get (settings, "window.keep-running"), "off"))
    g_application_quit (G_APPLICATION (self->application));
  else if (rt_json_bool (rt_settings_get_section (settings, SECTION), "explained"))
    go_to_background (GTK_WIDGET (self->window), settings);
  else
    explain (self);
  return GDK_EVENT_STOP;
}

static void
watch_cb (RtPresence *self)
{
  g_autoptr (GVariant) shown =
      g_action_group_get_action_state (G_ACTION_GROUP (self->window), "shown-agent");
  /* A window left open on an agent must not keep its alerts from an owner who is away. */
  gboolean looks = !rt_away_is_on (rt_engine_get_away (self->engine))
                   && gtk_window_is_active (self->window)
                   && gtk_widget_get_mapped (GTK_WIDGET (self->window));

  rt_notices_set_watched (rt_engine_get_notices (self->engine),
                          looks ? g_variant_get_string (shown, NULL) : NULL);
}

static void
build_window (RtPresence *self)
{
  static const char *const changes[] = { "notify::is-active", "action-state-changed::shown-agent",
                                         "map", "unmap" };

  self->window = rt_window_new (self->application, self->engine);
  g_signal_connect_object (self->window, "close-request", G_CALLBACK (close_request_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_engine_get_away (self->engine), "changed", G_CALLBACK (watch_cb),
                           self, G_CONNECT_SWAPPED);
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (self->window, changes[i], G_CALLBACK (watch_cb), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

GtkWindow *
rt_presence_present (RtPresence *self)
{
  g_autofree char *token = g_steal_pointer (&self->token);

  if (self->window == NULL)
    build_window (self);
  if (token != NULL)
    gtk_window_set_startup_id (self->window, token);
  gtk_window_present (self->window);
  return self->window;
}

static void
present_cb (GSimpleAction *action, GVariant *unused, gpointer self)
{
  rt_presence_present (self);
}

/* The window has an action of the same name. */
static void
forward_cb (GSimpleAction *action, GVariant *target, gpointer self)
{
  g_action_group_activate_action (G_ACTION_GROUP (rt_presence_present (self)),
                                  g_action_get_name (G_ACTION (action)), target);
}

static void
show_plugin_cb (GSimpleAction *action, GVariant *name, gpointer self)
{
  gtk_widget_activate_action (GTK_WIDGET (rt_presence_present (self)), "win.show-item", "(ss)",
                              rt_plugins_page.id, g_variant_get_string (name, NULL));
}

static void
set_token_cb (GSimpleAction *action, GVariant *token, gpointer self)
{
  rt_text_set (&RT_PRESENCE (self)->token, g_variant_get_string (token, NULL));
}

static const GActionEntry actions[] = {
  { RT_ACTION_PRESENT, present_cb },
  { RT_ACTION_SHOW_AGENT, forward_cb, "s" },
  { RT_ACTION_SHOW_PAGE, forward_cb, "s" },
  { RT_ACTION_NEW_TASK, forward_cb },
  { RT_ACTION_SHOW_PLUGIN, show_plugin_cb, "s" },
  { RT_ACTION_SET_TOKEN, set_token_cb, "s" },
};

RtPresence *
rt_presence_new (GtkApplication *application, RtEngine *engine)
{
  RtPresence *self = g_object_new (RT_TYPE_PRESENCE, NULL);
  GDBusConnection *bus = g_application_get_dbus_connection (G_APPLICATION (application));

  self->application = application;
  self->engine = engine;
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   self);
  g_application_hold (G_APPLICATION (application));
  if (bus == NULL)
    return self;
  self->notifier = rt_notifier_new (bus, engine, G_ACTION_GROUP (application));
  self->tray = rt_tray_new (bus, engine, G_ACTION_GROUP (application));

  /* For D-Bus activation. The window of another ratchet home may have it, and then this one waits.
   */
  self->name = g_bus_own_name_on_connection (bus, APP_ID, G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL,
                                             NULL, NULL);
  return self;
}

static void
rt_presence_finalize (GObject *object)
{
  RtPresence *self = RT_PRESENCE (object);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_action_map_remove_action (G_ACTION_MAP (self->application), actions[i].name);
  g_clear_handle_id (&self->name, g_bus_unown_name);
  g_clear_object (&self->notifier);
  g_clear_object (&self->tray);
  g_free (self->token);
  G_OBJECT_CLASS (rt_presence_parent_class)->finalize (object);
}

static void
rt_presence_class_init (RtPresenceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_presence_finalize;
}

static void
rt_presence_init (RtPresence *self)
{
}
