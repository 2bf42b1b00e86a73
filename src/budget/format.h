/* The budget's own spelling of JSON and numbers, which other tools that share its files expect. */
#pragma once

#include "base/json.h"

/* ASCII only. A byte that is not UTF-8 is written \udcXX. Indented text ends in a newline; the
 * other kind is one line with sorted keys. */
char *rt_budget_json_print (JsonNode *node, gboolean indented);

/* A string node that keeps bytes which are not UTF-8. */
JsonNode *rt_budget_json_of_bytes (const char *bytes);

/* Parses an object. Pass its strings through rt_budget_json_bytes() where they may be paths. */
JsonObject *rt_budget_json_parse (const char *text, GError **error);
char *rt_budget_json_bytes (const char *text);

/* A number with commas, or what the language has for them, for use within one expression. */
typedef struct
{
  char text[48];
} RtBudgetNumber;

RtBudgetNumber rt_budget_number (gint64 number);
#define RT_COMMAS(number) (rt_budget_number (number).text)

/* The path in a file's target, or NULL for another target. */
const char *rt_budget_target_path (const char *target);

/* A target as people name it, fit to show. */
char *rt_budget_target_describe (const char *target);
