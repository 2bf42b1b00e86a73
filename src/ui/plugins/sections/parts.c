/* A plugin's skills, commands, agents and hooks, by name. */
#include "base/text.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/box.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

/* A plugin may have hundreds of skills, so rows are made once their kind is opened, a few at a
 * time. */
#define ROWS_AT_ONCE 12
#define OPEN_UP_TO 6

struct _RtPluginParts
{
  RtPluginSection parent_instance;
  GtkListBox *list;
};

/* It lives as long as its expander. */
typedef struct
{
  AdwExpanderRow *expander;
  RtPlugin *plugin;
  RtExtraKind kind;
  GStrv names;
  guint made;
  guint idle_id;
} Kind;

G_DEFINE_FINAL_TYPE (RtPluginParts, rt_plugin_parts, RT_TYPE_PLUGIN_SECTION)

static void
kind_free (gpointer data)
{
  Kind *kind = data;

  g_clear_handle_id (&kind->idle_id, g_source_remove);
  g_object_unref (kind->plugin);
  g_strfreev (kind->names);
  g_free (kind);
}

static const char *
skill_of (GtkSwitch *toggle)
{
  return g_object_get_data (G_OBJECT (toggle), "skill");
}

static void
follow (GtkSwitch *toggle, RtPlugin *plugin)
{
  gtk_switch_set_active (toggle, rt_plugin_is_skill_on (plugin, skill_of (toggle)));
}

static void
toggled_cb (GtkSwitch *toggle, GParamSpec *property, RtPlugin *plugin)
{
  gboolean on = gtk_switch_get_active (toggle);
  g_autoptr (GError) error = NULL;

  if (on == rt_plugin_is_skill_on (plugin, skill_of (toggle))
      || rt_plugin_set_skill_on (plugin, skill_of (toggle), on, &error))
    return;
  rt_show_error (GTK_WIDGET (toggle), _ ("Cannot Save"), error);
  follow (toggle, plugin);
}

static GtkWidget *
row_new (Kind *kind, const char *name)
{
  g_autofree char *shown = rt_text_reveal_line (name);
  AdwActionRow *row = rt_plain_row_new (shown, NULL);
  GtkWidget *toggle;

  if (kind->kind != RT_EXTRA_SKILL)
    return GTK_WIDGET (row);
  toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set_data_full (G_OBJECT (toggle), "skill", g_strdup (name), g_free);
  follow (GTK_SWITCH (toggle), kind->plugin);
  g_signal_connect_object (toggle, "notify::active", G_CALLBACK (toggled_cb), kind->plugin, 0);
  g_signal_connect_object (kind->plugin, "changed", G_CALLBACK (follow), toggle, G_CONNECT_SWAPPED);
  adw_action_row_add_suffix (row, toggle);
  adw_action_row_set_activatable_widget (row, toggle);
  return GTK_WIDGET (row);
}

static gboolean
add_rows (gpointer data)
{
  Kind *kind = data;

  for (guint i = 0; i < ROWS_AT_ONCE && kind->names[kind->made] != NULL; i++)
    adw_expander_row_add_row (kind->expander, row_new (kind, kind->names[kind->made++]));
  if (kind->names[kind->made] != NULL)
    return G_SOURCE_CONTINUE;
  kind->idle_id = 0;
  return G_SOURCE_REMOVE;
}

static void
expanded_cb (Kind *kind)
{
  if (kind->made == 0 && add_rows (kind))
    kind->idle_id = g_idle_add (add_rows, kind);
}

static void
add_kind (GtkListBox *list, RtPlugin *plugin, RtExtraKind which, const char *title)
{
  g_auto (GStrv) names = rt_manifest_dup_extra_names (rt_plugin_get_manifest (plugin), which);
  guint count = g_strv_length (names);
  g_autofree char *number = g_strdup_printf ("%u", count);
  Kind *kind;

  if (count == 0)
    return;
  kind = g_new0 (Kind, 1);
  *kind = (Kind){ g_object_new (ADW_TYPE_EXPANDER_ROW, "title", title, NULL), g_object_ref (plugin),
                  which, g_steal_pointer (&names) };
  adw_expander_row_add_action (kind->expander, rt_literal_label_new (number, "dim-label"));
  g_object_set_data_full (G_OBJECT (kind->expander), "kind", kind, kind_free);
  g_signal_connect_swapped (kind->expander, "notify::expanded", G_CALLBACK (expanded_cb), kind);
  adw_expander_row_set_expanded (kind->expander, count <= OPEN_UP_TO);
  gtk_list_box_append (list, GTK_WIDGET (kind->expander));
}

static gboolean
build (RtPluginSection *section, RtPlugin *plugin)
{
  GtkListBox *list = RT_PLUGIN_PARTS (section)->list;

  rt_list_clear (list);
  add_kind (list, plugin, RT_EXTRA_SKILL, _ ("Skills"));
  add_kind (list, plugin, RT_EXTRA_COMMAND, _ ("Commands"));
  add_kind (list, plugin, RT_EXTRA_AGENT, _ ("Subagents"));
  add_kind (list, plugin, RT_EXTRA_HOOK, _ ("Hooks"));
  return gtk_list_box_get_row_at_index (list, 0) != NULL;
}

static void
rt_plugin_parts_class_init (RtPluginPartsClass *klass)
{
  RT_PLUGIN_SECTION_CLASS (klass)->build = build;
}

static void
rt_plugin_parts_init (RtPluginParts *self)
{
  self->list = rt_plugin_section_add_list (self, _ ("What It Adds"));
}
