#include "desktop/notifier.h"

#include "api/operations.h"
#include "base/problems.h"
#include "base/text.h"
#include "desktop/actions.h"

#include <glib/gi18n.h>

#define NAME "org.freedesktop.Notifications"
#define PATH "/org/freedesktop/Notifications"

#define EXPIRE_NEVER 0
#define EXPIRE_DEFAULT (-1)

/* One notification. Only one call about it is under way at a time. */
typedef struct
{
  RtNotifier *notifier;
  char *id;
  RtNotice *notice; /* NULL once it is withdrawn. */
  guint32 number;   /* The server's id for it, or 0. */
  gboolean busy;
  gboolean outdated;
} Shown;

struct _RtNotifier
{
  GObject parent_instance;
  GDBusConnection *bus;
  RtEngine *engine;
  GActionGroup *actions;
  GCancellable *cancellable;
  GHashTable *shown; /* By the notice's id. */
  char *server;      /* Its unique name. */
  guint watch;
  guint subscription;
};

G_DEFINE_FINAL_TYPE (RtNotifier, rt_notifier, G_TYPE_OBJECT)

static void
shown_free (gpointer data)
{
  g_autofree Shown *shown = data;

  g_free (shown->id);
  g_clear_pointer (&shown->notice, rt_notice_unref);
}

static void
call (Shown *shown, const char *method, GVariant *args, const char *reply_type,
      GAsyncReadyCallback callback)
{
  g_dbus_connection_call (shown->notifier->bus, NAME, PATH, NAME, method, args,
                          G_VARIANT_TYPE (reply_type), G_DBUS_CALL_FLAGS_NONE, -1,
                          shown->notifier->cancellable, callback, shown);
}

static gboolean
close_cb (gpointer id, gpointer data, gpointer unused)
{
  Shown *shown = data;

  if (shown->number != 0 && shown->notifier->server != NULL)
    g_dbus_connection_call (shown->notifier->bus, shown->notifier->server, PATH, NAME,
                            "CloseNotification", g_variant_new ("(u)", shown->number), NULL,
                            G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, NULL, NULL);
  return TRUE;
}

static void
drop (Shown *shown)
{
  close_cb (NULL, shown, NULL);
  g_hash_table_remove (shown->notifier->shown, shown->id);
}

/* NULL if there is nothing more to do, and then `shown` may be gone. */
static GVariant *
finish (GObject *bus, GAsyncResult *result, Shown *shown)
{
  g_autoptr (GError) error = NULL;
  GVariant *reply = g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, &error);

  if (reply == NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    drop (shown);
  return reply;
}

static void sync_shown (Shown *shown);

static void
notified_cb (GObject *bus, GAsyncResult *result, gpointer data)
{
  g_autoptr (GVariant) reply = finish (bus, result, data);
  Shown *shown = data;

  if (reply == NULL)
    return;
  g_variant_get (reply, "(u)", &shown->number);
  shown->busy = FALSE;
  if (shown->outdated)
    sync_shown (shown);
}

/* Only these three: not every server knows the entities for quotes. */
static char *
format_body (const char *text, gboolean markup)
{
  GString *body = g_string_new (text);

  if (markup)
    {
      g_string_replace (body, "&", "&amp;", 0);
      g_string_replace (body, "<", "&lt;", 0);
      g_string_replace (body, ">", "&gt;", 0);
    }
  return g_string_free (body, FALSE);
}

static GStrv
list_buttons (const RtNotice *notice, const char *const *capabilities)
{
  g_autoptr (GStrvBuilder) buttons = g_strv_builder_new ();
  gboolean offers_yes = notice->yes.label != NULL && g_strv_contains (capabilities, "body");

  if (!g_strv_contains (capabilities, "actions"))
    return g_strv_builder_end (buttons);
  g_strv_builder_add_many (buttons, "default", _ ("Open"), NULL);
  if (notice->no.label != NULL)
    g_strv_builder_add_many (buttons, "no", notice->no.label, offers_yes ? "yes" : "review",
                             offers_yes ? notice->yes.label : _ ("Review"), NULL);
  return g_strv_builder_end (buttons);
}

static void
capabilities_cb (GObject *bus, GAsyncResult *result, gpointer data)
{
  g_autoptr (GVariant) reply = finish (bus, result, data);
  g_autofree const char **capabilities = NULL;
  g_autofree char *body = NULL;
  g_auto (GStrv) buttons = NULL;
  Shown *shown = data;

  if (reply == NULL)
    return;
  if (shown->notice == NULL)
    {
      drop (shown);
      return;
    }
  g_variant_get (reply, "(^a&s)", &capabilities);
  body = format_body (shown->notice->detail, g_strv_contains (capabilities, "body-markup"));
  buttons = list_buttons (shown->notice, capabilities);
  shown->outdated = FALSE;
  call (shown, "Notify",
        g_variant_new ("(susss^as@a{sv}i)", "ratchet", shown->number, APP_ID, shown->notice->title,
                       body, buttons, g_variant_new_parsed ("{'desktop-entry': <%s>}", APP_ID),
                       shown->notice->waits ? EXPIRE_NEVER : EXPIRE_DEFAULT),
        "(u)", notified_cb);
}

/* It asks the server anew each time, since one that reloads its settings may drop markup. */
static void
sync_shown (Shown *shown)
{
  shown->outdated = TRUE;
  if (shown->busy)
    return;
  shown->busy = TRUE;
  if (shown->notice != NULL)
    call (shown, "GetCapabilities", NULL, "(as)", capabilities_cb);
  else
    drop (shown);
}

static void
replace (Shown *shown, RtNotice *notice)
{
  if (shown == NULL)
    return;
  g_clear_pointer (&shown->notice, rt_notice_unref);
  shown->notice = notice != NULL ? rt_notice_ref (notice) : NULL;
  sync_shown (shown);
}

static void
revised_cb (RtNotifier *self, RtNotice *notice)
{
  replace (g_hash_table_lookup (self->shown, notice->id), notice);
}

static void
withdrawn_cb (RtNotifier *self, RtNotice *notice)
{
  replace (g_hash_table_lookup (self->shown, notice->id), NULL);
}

static void
posted_cb (RtNotifier *self, RtNotice *notice)
{
  if (!g_hash_table_contains (self->shown, notice->id))
    {
      Shown added = { self, g_strdup (notice->id) };

      g_hash_table_insert (self->shown, added.id, g_memdup2 (&added, sizeof added));
    }
  revised_cb (self, notice);
}

static void
open_notice (RtNotifier *self, const RtNotice *notice)
{
  if (notice->agent_id != NULL)
    g_action_group_activate_action (self->actions, RT_ACTION_SHOW_AGENT,
                                    g_variant_new_string (notice->agent_id));
  else if (notice->plugin != NULL)
    g_action_group_activate_action (self->actions, RT_ACTION_SHOW_PLUGIN,
                                    g_variant_new_string (notice->plugin));
  else
    g_action_group_activate_action (self->actions, RT_ACTION_SHOW_PAGE,
                                    g_variant_new_string ("agents"));
}

static void
reply_cb (RtCall *answering, const RtReply *reply)
{
  if (reply->error != NULL)
    rt_problem_report (_ ("An answer from a notification was not taken: %s"),
                       reply->error->message);
  g_object_unref (answering);
}

static void
answer (RtNotifier *self, const RtNoticeAnswer *given)
{
  RtCall *answering = rt_call_new (self->engine, &(RtCaller){ RT_CALLER_OWNER }, given->args);

  g_signal_connect (answering, "reply", G_CALLBACK (reply_cb), NULL);
  rt_operations_run (given->operation, answering);
}

static void
invoke (Shown *shown, const char *button)
{
  RtNotifier *self = shown->notifier;
  g_autoptr (RtNotice) notice = rt_notice_ref (shown->notice);

  replace (shown, NULL);
  if (g_str_equal (button, "yes") && notice->yes.label != NULL)
    answer (self, &notice->yes);
  else if (g_str_equal (button, "no") && notice->no.label != NULL)
    answer (self, &notice->no);
  else
    open_notice (self, notice);
}

static gboolean
has_number_cb (gpointer id, gpointer shown, gpointer number)
{
  return ((Shown *) shown)->number == *(guint32 *) number && ((Shown *) shown)->notice != NULL;
}

static void
signal_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
           const char *name, GVariant *args, gpointer data)
{
  RtNotifier *self = data;
  const char *text = NULL;
  guint32 number = 0;
  Shown *shown;

  if (g_variant_is_of_type (args, G_VARIANT_TYPE ("(us)")))
    g_variant_get (args, "(u&s)", &number, &text);
  else if (g_variant_is_of_type (args, G_VARIANT_TYPE ("(uu)")))
    g_variant_get (args, "(uu)", &number, NULL);

  /* GLib 2.74 also delivers what another program sends straight to us. */
  if (number == 0 || g_strcmp0 (sender, self->server) != 0)
    return;
  shown = g_hash_table_find (self->shown, has_number_cb, &number);
  if (shown == NULL)
    return;
  if (g_str_equal (name, "NotificationClosed"))
    {
      shown->number = 0;
      replace (shown, NULL);
    }
  else if (text != NULL && g_str_equal (name, "ActionInvoked"))
    invoke (shown, text);
  else if (text != NULL && g_str_equal (name, "ActivationToken"))
    g_action_group_activate_action (self->actions, RT_ACTION_SET_TOKEN,
                                    g_variant_new_string (text));
}

static void
appeared_cb (GDBusConnection *bus, const char *name, const char *owner, gpointer data)
{
  RtNotifier *self = data;
  g_autoptr (GPtrArray) waiting = rt_notices_list_waiting (rt_engine_get_notices (self->engine));

  rt_text_set (&self->server, owner);
  for (guint i = 0; i < waiting->len; i++)
    if (!g_hash_table_contains (self->shown, ((RtNotice *) waiting->pdata[i])->id))
      posted_cb (self, waiting->pdata[i]);
}

/* The next server gives the same numbers to other notifications. */
static gboolean
forget_number_cb (gpointer id, gpointer data, gpointer unused)
{
  Shown *shown = data;

  shown->number = 0;
  return !shown->busy;
}

static void
vanished_cb (GDBusConnection *bus, const char *name, gpointer data)
{
  RtNotifier *self = data;

  g_clear_pointer (&self->server, g_free);
  g_hash_table_foreach_remove (self->shown, forget_number_cb, NULL);
}

RtNotifier *
rt_notifier_new (GDBusConnection *bus, RtEngine *engine, GActionGroup *actions)
{
  RtNotifier *self = g_object_new (RT_TYPE_NOTIFIER, NULL);
  RtNotices *notices = rt_engine_get_notices (engine);

  self->bus = g_object_ref (bus);
  self->engine = engine;
  self->actions = actions;
  self->subscription = g_dbus_connection_signal_subscribe (
      bus, NAME, NAME, NULL, PATH, NULL, G_DBUS_SIGNAL_FLAGS_NONE, signal_cb, self, NULL);
  self->watch = g_bus_watch_name_on_connection (bus, NAME, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                                appeared_cb, vanished_cb, self, NULL);
  g_signal_connect_object (notices, "posted", G_CALLBACK (posted_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (notices, "revised", G_CALLBACK (revised_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (notices, "withdrawn", G_CALLBACK (withdrawn_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
rt_notifier_finalize (GObject *object)
{
  RtNotifier *self = RT_NOTIFIER (object);

  g_cancellable_cancel (self->cancellable);
  g_bus_unwatch_name (self->watch);
  g_dbus_connection_signal_unsubscribe (self->bus, self->subscription);
  g_hash_table_foreach_remove (self->shown, close_cb, NULL);
  g_hash_table_unref (self->shown);
  g_object_unref (self->cancellable);
  g_object_unref (self->bus);
  g_free (self->server);
  G_OBJECT_CLASS (rt_notifier_parent_class)->finalize (object);
}

static void
rt_notifier_class_init (RtNotifierClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_notifier_finalize;
}

static void
rt_notifier_init (RtNotifier *self)
{
  self->cancellable = g_cancellable_new ();
  self->shown = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, shown_free);
}
