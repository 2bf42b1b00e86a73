/* A combo row whose choices are long, and have a second line. */
#pragma once

#include "base/json.h"

#include <adwaita.h>

/* Gives a new string for one choice, or NULL. It is revealed here. */
typedef char *(*RtChoiceFunc) (JsonObject *choice);

/* Offers those objects of `choices` that `title` has a title for. `choices` may be NULL. */
void rt_choice_row_fill (AdwComboRow *row, JsonArray *choices, RtChoiceFunc title,
                         RtChoiceFunc detail);

/* NULL if there is nothing to choose. */
JsonObject *rt_choice_row_get_chosen (AdwComboRow *row);
