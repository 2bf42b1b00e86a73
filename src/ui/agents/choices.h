/* The choices for a task's model and permission mode, as the items of a combo row. */
#pragma once

#include <adwaita.h>

/* Each keeps `value` selected, adding it if need be. A model of NULL is the default one.
 * `project_id` says whose Claude Code to go by. */
void rt_choices_offer_models (AdwComboRow *row, const char *project_id, const char *value);
void rt_choices_offer_modes (AdwComboRow *row, const char *value);

const char *rt_choices_get_value (AdwComboRow *row);
