#include "ui/agents/choices.h"
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"
#include "ui/widgets/picker.h"

#include <glib/gi18n.h>

#define MODEL_KEY "claude.model"
#define MODE_KEY "claude.mode"

static void picked_cb (AdwComboRow *row, GParamSpec *spec, RtSettings *settings);

/* The row's name is its setting's key. */
static void
show_choice (AdwComboRow *row, const char *key, RtSettings *settings)
{
  const char *value = rt_settings_get (settings, key);

  if (!g_str_equal (key, gtk_widget_get_name (GTK_WIDGET (row)))
      || (adw_combo_row_get_model (row) != NULL
          && g_strcmp0 (value, rt_choices_get_value (row)) == 0))
    return;
  g_signal_handlers_block_by_func (row, picked_cb, settings);
  if (g_str_equal (key, MODE_KEY))
    rt_choices_offer_modes (row, value);
  else
    rt_choices_offer_models (row, NULL, value);
  g_signal_handlers_unblock_by_func (row, picked_cb, settings);
}

static void
picked_cb (AdwComboRow *row, GParamSpec *spec, RtSettings *settings)
{
  const char *key = gtk_widget_get_name (GTK_WIDGET (row));

  if (gtk_widget_get_mapped (GTK_WIDGET (row))
      && !rt_settings_save (GTK_WIDGET (row), settings, key, rt_choices_get_value (row)))
    show_choice (row, key, settings);
}

static void
tie_choice (AdwComboRow *row, const char *key, RtSettings *settings)
{
  gtk_widget_set_name (GTK_WIDGET (row), key);
  show_choice (row, key, settings);
  g_signal_connect (row, "notify::selected", G_CALLBACK (picked_cb), settings);
  g_signal_connect_object (settings, "changed", G_CALLBACK (show_choice), row, G_CONNECT_SWAPPED);
}

static void
program_picked_cb (GtkWidget *row, const char *path)
{
  gtk_editable_set_text (GTK_EDITABLE (row), path);
  g_signal_emit_by_name (row, "entry-activated");
}

static void
choose_cb (GtkWidget *row)
{
  rt_pick (row, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Choose Claude Code"), program_picked_cb);
}

GtkWidget *
rt_claude_section_new (RtEngine *engine)
{
  GtkWidget *section = rt_settings_build ("claude", engine);
  RtSettings *settings = rt_engine_get_settings (engine);

  tie_choice (rt_settings_get_part (section, "model"), MODEL_KEY, settings);
  tie_choice (rt_settings_get_part (section, "mode"), MODE_KEY, settings);
  g_signal_connect_swapped (rt_settings_get_part (section, "choose"), "clicked",
                            G_CALLBACK (choose_cb), rt_settings_get_part (section, "program"));
  if (g_getenv ("RATCHET_CLAUDE") != NULL)
    adw_preferences_group_set_description (
        ADW_PREFERENCES_GROUP (section),
        _ ("For new agents. RATCHET_CLAUDE is set, and overrides the program."));
  return section;
}
