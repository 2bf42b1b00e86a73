/* The form for an agent's questions: choices, and a field for the owner's own words. */
#pragma once

#include "base/json.h"

#include <gtk/gtk.h>

#define RT_TYPE_QUESTIONS (rt_questions_get_type ())
G_DECLARE_FINAL_TYPE (RtQuestions, rt_questions, RT, QUESTIONS, GtkBox)

/* Signals: changed (); submitted (), for Enter in a field. */
RtQuestions *rt_questions_new (JsonArray *questions);

/* RtAnswer's `choices`, or NULL until each question has an answer. */
GStrv rt_questions_dup_choices (RtQuestions *self);
