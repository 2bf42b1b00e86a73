#include "ui/agents/choices.h"

#include "agents/offers.h"
#include "base/text.h"
#include "ui/widgets/choice-row.h"

#include <glib/gi18n.h>

static const char *
get_field (gpointer choice, const char *field)
{
  return choice != NULL ? g_object_get_data (choice, field) : NULL;
}

static void
add (GListStore *choices, const char *value, const char *name, const char *description)
{
  g_autofree char *shown = rt_text_summarize (name, 40);
  g_autoptr (GObject) choice = G_OBJECT (gtk_string_object_new (shown));

  g_object_set_data_full (choice, "value", g_strdup (value), g_free);
  g_object_set_data_full (choice, "description", rt_text_summarize (description, 120), g_free);
  g_list_store_append (choices, choice);
}

static void
describe_cb (AdwComboRow *row)
{
  const char *description = get_field (adw_combo_row_get_selected_item (row), "description");

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), description != NULL ? description : "");
}

static guint
find (GListModel *choices, const char *value)
{
  guint position = 0;

  for (; position < g_list_model_get_n_items (choices); position++)
    {
      g_autoptr (GObject) choice = g_list_model_get_item (choices, position);

      if (g_strcmp0 (get_field (choice, "value"), value) == 0)
        break;
    }
  return position;
}

static void
offer (AdwComboRow *row, GListStore *choices, const char *value)
{
  guint position = find (G_LIST_MODEL (choices), value);

  if (position == g_list_model_get_n_items (G_LIST_MODEL (choices)))
    add (choices, value, value, NULL);
  if (adw_combo_row_get_model (row) == NULL)
    {
      rt_choice_row_prepare (row);
      g_signal_connect (row, "notify::selected-item", G_CALLBACK (describe_cb), NULL);
    }
  adw_preferences_row_set_use_markup (ADW_PREFERENCES_ROW (row), FALSE);
  adw_combo_row_set_model (row, G_LIST_MODEL (choices));
  adw_combo_row_set_selected (row, position);
  describe_cb (row);
}

void
rt_choices_offer_models (AdwComboRow *row, const char *project_id, const char *value)
{
  /* Claude Code lists its models only once it has run. It always knows these short names. */
  static const char *const families[][2] = {
    { "opus", "Opus" },
    { "sonnet", "Sonnet" },
    { "haiku", "Haiku" },
  };
  JsonArray *models = project_id ? rt_json_array (rt_offers_get (project_id), "models") : NULL;
  g_autoptr (GListStore) choices = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  add (choices, NULL, _ ("Default"), NULL);
  for (guint i = 0; i < rt_json_length (models); i++)
    {
      JsonObject *model = rt_json_object_at (models, i);

      if (!rt_json_string_is (model, "value", "default"))
        add (choices, rt_json_string (model, "value"), rt_json_string (model, "displayName"),
             rt_json_string (model, "description"));
    }
  for (guint i = 0; models == NULL && i < G_N_ELEMENTS (families); i++)
    add (choices, families[i][0], families[i][1], NULL);
  offer (row, choices, value);
}

void
rt_choices_offer_modes (AdwComboRow *row, const char *value)
{
  static const char *const modes[][3] = {
    { "default", N_ ("Ask First"), N_ ("Asks before it edits files or runs commands") },
    { "acceptEdits", N_ ("Accept Edits"), N_ ("Edits files freely, and asks before commands") },
    { "plan", N_ ("Plan First"), N_ ("Changes nothing until you approve its plan") },
    { "auto", N_ ("Automatic"), N_ ("Claude Code judges what is safe to do unasked") },
    { "dontAsk", N_ ("Never Ask"), N_ ("Is denied whatever no rule allows") },
    { "bypassPermissions", N_ ("Allow Everything"), N_ ("Can do all that you can, unasked") },
  };
  g_autoptr (GListStore) choices = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    add (choices, modes[i][0], _ (modes[i][1]), _ (modes[i][2]));
  offer (row, choices, value);
}

const char *
rt_choices_get_value (AdwComboRow *row)
{
  return get_field (adw_combo_row_get_selected_item (row), "value");
}
