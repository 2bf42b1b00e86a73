#include "desktop/tray.h"

#include "base/text.h"
#include "desktop/actions.h"
#include "desktop/tray-icon.h"
#include "desktop/tray-menu.h"

#include <glib/gi18n.h>

#define INTERFACE "org.kde.StatusNotifierItem"
#define PATH "/StatusNotifierItem"
#define WATCHER "org.kde.StatusNotifierWatcher"

#define MAX_AGENTS 10
#define LABEL_CHARS 40

static const char introspection[] =
    "<node><interface name='" INTERFACE "'>"
    "<property name='Id' type='s' access='read'/>"
    "<property name='Title' type='s' access='read'/>"
    "<property name='Category' type='s' access='read'/>"
    "<property name='Status' type='s' access='read'/>"
    "<property name='IconName' type='s' access='read'/>"
    "<property name='IconPixmap' type='a(iiay)' access='read'/>"
    "<property name='AttentionIconPixmap' type='a(iiay)' access='read'/>"
    "<property name='ToolTip' type='(sa(iiay)ss)' access='read'/>"
    "<property name='ItemIsMenu' type='b' access='read'/>"
    "<property name='Menu' type='o' access='read'/>"
    "<method name='Activate'><arg type='i'/><arg type='i'/></method>"
    "<method name='SecondaryActivate'><arg type='i'/><arg type='i'/></method>"
    "<method name='ProvideXdgActivationToken'><arg type='s'/></method>"
    "<signal name='NewIcon'/><signal name='NewToolTip'/>"
    "<signal name='NewStatus'><arg type='s'/></signal>"
    "</interface></node>";

struct _RtTray
{
  GObject parent_instance;
  GDBusConnection *bus;
  RtAgents *agents;
  RtAway *away;
  GActionGroup *actions;
  RtTrayMenu *menu;
  RtAgentGroup group;
  char *summary;
  gboolean shown;
  guint registration;
  guint watch;
  guint idle;
};

G_DEFINE_FINAL_TYPE (RtTray, rt_tray, G_TYPE_OBJECT)

static char *
summarize (guint waiting, guint working)
{
  g_autofree char *needs =
      g_strdup_printf (ngettext ("%u agent needs you", "%u agents need you", waiting), waiting);
  g_autofree char *works =
      g_strdup_printf (ngettext ("%u agent working", "%u agents working", working), working);

  if (waiting > 0)
    return g_strjoin (" · ", needs, working > 0 ? works : NULL, NULL);
  return g_strdup (working > 0 ? works : _ ("No agent is working"));
}

static void
add_agent (RtTray *self, RtAgent *agent)
{
  g_autofree char *title = rt_text_summarize (rt_agent_get_title (agent), LABEL_CHARS);
  g_autofree char *line = rt_agent_dup_status_line (agent);
  g_autofree char *request = rt_text_summarize (line, LABEL_CHARS);
  g_autofree char *label = g_strdup_printf ("%s — %s", title, request);

  rt_tray_menu_add (self->menu, label, RT_ACTION_SHOW_AGENT, rt_agent_get_id (agent));
}

static void
fill_menu (RtTray *self, GPtrArray *waiting)
{
  gboolean away = rt_away_is_on (self->away);

  rt_tray_menu_add (self->menu, self->summary, NULL, NULL);
  for (guint i = 0; i < MIN (waiting->len, MAX_AGENTS); i++)
    add_agent (self, waiting->pdata[i]);
  rt_tray_menu_add (self->menu, NULL, NULL, NULL);
  rt_tray_menu_add (self->menu, _ ("Open ratchet"), RT_ACTION_PRESENT, NULL);
  rt_tray_menu_add (self->menu, _ ("New Task…"), RT_ACTION_NEW_TASK, NULL);
  rt_tray_menu_add (self->menu, away ? _ ("Turn Away Mode Off") : _ ("Turn Away Mode On"),
                    RT_ACTION_SET_AWAY, away ? "off" : "on");
  rt_tray_menu_add (self->menu, NULL, NULL, NULL);
  rt_tray_menu_add (self->menu, _ ("Quit"), RT_ACTION_QUIT, NULL);
  rt_tray_menu_commit (self->menu);
}

static const char *
get_status (RtTray *self)
{
  return self->group == RT_GROUP_NEEDS_YOU ? "NeedsAttention" : "Active";
}

static void
emit (RtTray *self, const char *name, GVariant *args)
{
  g_dbus_connection_emit_signal (self->bus, NULL, PATH, INTERFACE, name, args, NULL);
}

static void
update (gpointer data)
{
  RtTray *self = data;
  g_autoptr (GPtrArray) waiting = rt_agents_list_group (self->agents, RT_GROUP_NEEDS_YOU);
  guint working = rt_agents_count (self->agents, RT_GROUP_WORKING);
  g_autofree char *agents = summarize (waiting->len, working);
  g_autofree char *away = rt_away_is_on (self->away) ? rt_away_dup_status_line (self->away) : NULL;
  g_autofree char *summary = g_strjoin (" · ", agents, away, NULL);
  RtAgentGroup before = self->group;

  self->idle = 0;
  self->group = working > 0 ? RT_GROUP_WORKING : RT_GROUP_DONE;
  if (waiting->len > 0)
    self->group = RT_GROUP_NEEDS_YOU;
  if (self->group != before)
    {
      emit (self, "NewIcon", NULL);
      emit (self, "NewStatus", g_variant_new ("(s)", get_status (self)));
    }
  if (rt_text_set (&self->summary, summary))
    emit (self, "NewToolTip", NULL);
  fill_menu (self, waiting);
}

static void
queue_update (RtTray *self)
{
  if (self->shown && self->idle == 0)
    self->idle = g_idle_add_once (update, self);
}

static void
method_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
           const char *method, GVariant *args, GDBusMethodInvocation *invocation, gpointer data)
{
  RtTray *self = data;
  g_autoptr (GVariant) first = g_variant_get_child_value (args, 0);

  if (g_str_equal (method, "ProvideXdgActivationToken"))
    g_action_group_activate_action (self->actions, RT_ACTION_SET_TOKEN, first);
  else
    g_action_group_activate_action (self->actions, RT_ACTION_PRESENT, NULL);
  g_dbus_method_invocation_return_value (invocation, NULL);
}

static GVariant *
property_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
             const char *name, GError **error, gpointer data)
{
  RtTray *self = data;
  const char *const strings[][2] = {
    { "Id", APP_ID },   { "Title", "ratchet" },          { "Category", "ApplicationStatus" },
    { "IconName", "" }, { "Status", get_status (self) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (strings); i++)
    if (g_str_equal (name, strings[i][0]))
      return g_variant_new_string (strings[i][1]);
  if (g_str_equal (name, "ToolTip"))
    return g_variant_new ("(sa(iiay)ss)", "", NULL, "ratchet", self->summary);
  if (g_str_equal (name, "ItemIsMenu"))
    return g_variant_new_boolean (FALSE);
  if (g_str_equal (name, "Menu"))
    return g_variant_new_object_path (RT_TRAY_MENU_PATH);
  return g_variant_ref (
      rt_tray_icon_get (g_str_equal (name, "IconPixmap") ? self->group : RT_GROUP_NEEDS_YOU));
}

static void
put_on_bus (RtTray *self)
{
  static const GDBusInterfaceVTable table = { method_cb, property_cb };
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (introspection, NULL);

  self->menu = rt_tray_menu_new (self->bus, self->actions);
  self->registration = g_dbus_connection_register_object (self->bus, PATH, node->interfaces[0],
                                                          &table, self, NULL, NULL);
}

/* By its path and not by a name of its own, which a Flatpak would need a permission for. */
static void
appeared_cb (GDBusConnection *bus, const char *name, const char *owner, gpointer data)
{
  RtTray *self = data;

  if (self->menu == NULL)
    put_on_bus (self);
  self->shown = TRUE;
  g_clear_handle_id (&self->idle, g_source_remove);
  update (self);
  g_dbus_connection_call (bus, WATCHER, "/StatusNotifierWatcher", WATCHER,
                          "RegisterStatusNotifierItem", g_variant_new ("(s)", PATH), NULL,
                          G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);
}

static void
vanished_cb (GDBusConnection *bus, const char *name, gpointer data)
{
  RT_TRAY (data)->shown = FALSE;
}

RtTray *
rt_tray_new (GDBusConnection *bus, RtEngine *engine, GActionGroup *actions)
{
  RtTray *self = g_object_new (RT_TYPE_TRAY, NULL);

  self->bus = g_object_ref (bus);
  self->agents = rt_engine_get_agents (engine);
  self->away = rt_engine_get_away (engine);
  self->actions = actions;
  g_signal_connect_object (self->away, "changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  self->watch = g_bus_watch_name_on_connection (bus, WATCHER, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                                appeared_cb, vanished_cb, self, NULL);
  g_signal_connect_object (self->agents, "agent-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->agents, "items-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
rt_tray_is_shown (RtTray *self)
{
  return self->shown;
}

static void
rt_tray_finalize (GObject *object)
{
  RtTray *self = RT_TRAY (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_bus_unwatch_name (self->watch);
  if (self->registration != 0)
    g_dbus_connection_unregister_object (self->bus, self->registration);
  g_clear_pointer (&self->menu, rt_tray_menu_free);
  g_object_unref (self->bus);
  g_free (self->summary);
  G_OBJECT_CLASS (rt_tray_parent_class)->finalize (object);
}

static void
rt_tray_class_init (RtTrayClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_tray_finalize;
}

static void
rt_tray_init (RtTray *self)
{
}
