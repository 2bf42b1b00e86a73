/* Starter prompts. Try now only drafts a task: the owner starts it. */
#include "base/text.h"
#include "transcript/draft.h"
#include "ui/agents/new-task.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/list.h"

#include <glib/gi18n.h>

struct _RtPluginPrompts
{
  RtPluginSection parent_instance;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtPluginPrompts, rt_plugin_prompts, RT_TYPE_PLUGIN_SECTION)

/* What the owner had begun to write stays. */
static void
try_cb (AdwPreferencesRow *row)
{
  GtkWidget *self = gtk_widget_get_ancestor (GTK_WIDGET (row), RT_TYPE_PLUGIN_SECTION);
  RtDraft *draft = rt_draft_get (RT_NEW_TASK_DRAFT);
  const char *prompt = adw_preferences_row_get_title (row);
  const char *begun = rt_draft_get_text (draft);
  g_autofree char *text =
      rt_text_is_blank (begun) ? g_strdup (prompt) : g_strconcat (begun, "\n\n", prompt, NULL);

  if (!g_str_has_suffix (begun, prompt))
    rt_draft_set_text (draft, text);
  rt_new_task_present (self, rt_plugin_section_get_engine (self), NULL);
}

static void
follow (GtkWidget *button, RtPlugin *plugin)
{
  gtk_widget_set_sensitive (button, rt_plugin_is_on (plugin));
}

static void
add_prompt (GtkListBox *list, RtPlugin *plugin, const char *prompt)
{
  AdwActionRow *row = rt_plain_row_new (prompt, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Try Now"), "valign", GTK_ALIGN_CENTER, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (try_cb), row);
  g_signal_connect_object (plugin, "changed", G_CALLBACK (follow), button, G_CONNECT_SWAPPED);
  follow (button, plugin);
  adw_action_row_add_suffix (row, button);
  gtk_list_box_append (list, GTK_WIDGET (row));
}

static gboolean
build (RtPluginSection *section, RtPlugin *plugin)
{
  GtkListBox *list = RT_PLUGIN_PROMPTS (section)->list;
  const RtManifest *manifest = rt_plugin_get_manifest (plugin);
  GStrv prompts = manifest->details.starter_prompts;
  g_autofree char *fallback =
      g_strdup_printf (_ ("What can you do with the %s plugin?"), rt_plugin_get_name (plugin));

  rt_list_clear (list);
  for (guint i = 0; prompts != NULL && prompts[i] != NULL; i++)
    add_prompt (list, plugin, prompts[i]);
  if (manifest->is_foreign && (prompts == NULL || prompts[0] == NULL))
    add_prompt (list, plugin, fallback);
  return gtk_list_box_get_row_at_index (list, 0) != NULL;
}

static void
rt_plugin_prompts_class_init (RtPluginPromptsClass *klass)
{
  RT_PLUGIN_SECTION_CLASS (klass)->build = build;
}

static void
rt_plugin_prompts_init (RtPluginPrompts *self)
{
  self->list = rt_plugin_section_add_list (self, _ ("Starter Prompts"));
}
