/* Order at launch, and the clashes that it decides. */
#include "base/error.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

#define MAX_CLASHES_SHOWN 3

GPtrArray *
rt_plugins_list_in_order (RtPlugins *self)
{
  JsonArray *order = rt_json_array (rt_records_get (self), "order");
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  GPtrArray *plugins = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < rt_json_length (order); i++)
    {
      const char *name = rt_json_string_at (order, i);
      RtPlugin *plugin = name != NULL ? rt_plugins_lookup (self, name) : NULL;

      if (plugin != NULL && g_hash_table_add (placed, plugin))
        g_ptr_array_add (plugins, g_object_ref (plugin));
    }
  for (guint i = 0; i < self->items->len; i++)
    if (!g_hash_table_contains (placed, self->items->pdata[i]))
      g_ptr_array_add (plugins, g_object_ref (self->items->pdata[i]));
  return plugins;
}

static JsonObject *
build_order (GPtrArray *plugins)
{
  JsonArray *names = json_array_new ();

  for (guint i = 0; i < plugins->len; i++)
    json_array_add_string_element (names, rt_plugin_get_name (plugins->pdata[i]));
  return rt_json_build ("order", rt_json_take_array (names), NULL);
}

void
rt_plugins_rank_new (RtPlugins *self)
{
  g_autoptr (GPtrArray) plugins = rt_plugins_list_in_order (self);
  g_autoptr (JsonObject) changes = build_order (plugins);
  JsonNode *stored = rt_json_member (rt_records_get (self), "order");

  if (stored == NULL || !json_node_equal (stored, rt_json_member (changes, "order")))
    rt_records_save_later (self, g_steal_pointer (&changes));
}

/* Those that change how agents start. */
static GPtrArray *
list_contenders (RtPlugins *host)
{
  GPtrArray *plugins = rt_plugins_list_in_order (host);

  for (guint i = plugins->len; i-- > 0;)
    if (!rt_manifest_changes_launch (rt_plugin_get_manifest (plugins->pdata[i])))
      g_ptr_array_remove_index (plugins, i);
  return plugins;
}

static char *
format_ordinal (guint number)
{
  guint last = number % 100 / 10 == 1 ? 0 : number % 10;

  /* Translators: the ordinal numbers of English. Give all four one form that fits any number. */
  return g_strdup_printf (last == 1   ? _ ("%ust")
                          : last == 2 ? _ ("%und")
                          : last == 3 ? _ ("%urd")
                                      : _ ("%uth"),
                          number);
}

char *
rt_plugin_dup_order_line (RtPlugin *self)
{
  g_autoptr (GPtrArray) contenders = list_contenders (self->host);
  g_autofree char *ordinal = NULL;
  guint index;

  if (!g_ptr_array_find (contenders, self, &index))
    return NULL;
  ordinal = format_ordinal (index + 1);
  return g_strdup_printf (ngettext ("Applies %s of %u plugin that changes how agents start",
                                    "Applies %s of %u plugins that change how agents start",
                                    contenders->len),
                          ordinal, contenders->len);
}

static RtPlugin *
find_neighbour (RtPlugin *self, gboolean up)
{
  g_autoptr (GPtrArray) contenders = list_contenders (self->host);
  guint index;

  if (!g_ptr_array_find (contenders, self, &index) || index == (up ? 0 : contenders->len - 1))
    return NULL;
  return contenders->pdata[up ? index - 1 : index + 1];
}

gboolean
rt_plugin_can_move (RtPlugin *self, gboolean up)
{
  return find_neighbour (self, up) != NULL;
}

gboolean
rt_plugin_move (RtPlugin *self, gboolean up, GError **error)
{
  RtPlugin *neighbour = find_neighbour (self, up);
  g_autoptr (GPtrArray) plugins = rt_plugins_list_in_order (self->host);

  if (!rt_manifest_changes_launch (self->manifest))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("%s does not change how agents start, so it has no order at launch"),
                    self->name);
  if (neighbour == NULL)
    return TRUE;
  for (guint i = 0; i < plugins->len; i++)
    if (plugins->pdata[i] == self || plugins->pdata[i] == neighbour)
      plugins->pdata[i] = plugins->pdata[i] == self ? neighbour : self;
  if (!rt_records_save (self->host, build_order (plugins), error))
    return FALSE;
  rt_plugin_commit (self);
  rt_plugin_changed (neighbour);
  return TRUE;
}

static void
add_clash (RtPlugins *self, const RtEdit *edit, const char *format, const RtEdit *other)
{
  GPtrArray *clashes = rt_plugins_lookup (self, edit->by)->clashes;

  if (clashes->len < MAX_CLASHES_SHOWN)
    g_ptr_array_add (clashes, g_strdup_printf (format, edit->name, other->by));
}

void
rt_plugins_find_clashes (RtPlugins *self)
{
  g_autoptr (GPtrArray) plugins = rt_plugins_list_in_order (self);
  g_autoptr (GPtrArray) before =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (RtLaunch) launch = rt_launch_new ();

  for (guint i = 0; i < plugins->len; i++)
    {
      RtPlugin *plugin = plugins->pdata[i];

      g_ptr_array_add (before, plugin->clashes);
      plugin->clashes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      if (plugin->parts != NULL && plugin->manifest->launch_env != NULL)
        rt_plugin_add_launch_changes (plugin, launch, NULL);
    }
  for (guint i = 0; i < launch->edits->len; i++)
    {
      const RtEdit *edit = launch->edits->pdata[i];
      const RtEdit *winner = rt_launch_find_winner (launch, edit);

      if (winner == NULL)
        continue;
      add_clash (self, edit, _ ("%s is replaced by %s, which comes later"), winner);
      add_clash (self, winner, _ ("%s replaces the value from %s, which comes earlier"), edit);
    }
  for (guint i = 0; i < plugins->len; i++)
    {
      RtPlugin *plugin = plugins->pdata[i];

      if (!g_strv_equal ((const char *const *) plugin->clashes->pdata,
                         (const char *const *) ((GPtrArray *) before->pdata[i])->pdata))
        rt_plugin_changed (plugin);
    }
}
