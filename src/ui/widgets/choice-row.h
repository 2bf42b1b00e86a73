/* A combo row whose choices may be long, and have a second line. */
#pragma once

#include "base/json.h"

#include <adwaita.h>

/* For a row of GtkStringObjects. A short choice shows whole, where a plain combo row would cut it
 * to make room for its subtitle. */
void rt_choice_row_prepare (AdwComboRow *row);

/* Gives a new string for one choice, or NULL. It is revealed here. */
typedef char *(*RtChoiceFunc) (JsonObject *choice);

/* Offers those objects of `choices` that `title` has a title for. `choices` may be NULL. */
void rt_choice_row_fill (AdwComboRow *row, JsonArray *choices, RtChoiceFunc title,
                         RtChoiceFunc detail);

/* NULL if there is nothing to choose. */
JsonObject *rt_choice_row_get_chosen (AdwComboRow *row);
