/* Checks the shape of JSON that a person wrote. An error starts with the field's path. */
#pragma once

#include "base/json.h"

typedef enum
{
  RT_SHAPE_ANY,
  RT_SHAPE_STRING,
  RT_SHAPE_TEXT, /* A string that is not blank. */
  RT_SHAPE_NUMBER,
  RT_SHAPE_BOOLEAN,
  RT_SHAPE_OBJECT,
  RT_SHAPE_ARRAY,
  RT_SHAPE_WORDS, /* A non-empty array of strings. */
} RtShape;

typedef struct
{
  const char *name;
  RtShape shape;
  gboolean required;
  const char *const *choices; /* For a string. Optional. */
} RtField;

/* Fails with "PATH.KEY: MESSAGE". `path` is "" at the top, and `key` may be NULL. */
gboolean rt_shape_fail (GError **error, const char *path, const char *key, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

gboolean rt_shape_check (JsonNode *node, RtShape shape, const char *path, const char *key,
                         GError **error);

/* That `node` is a string among `choices`. A misspelt one gets a suggestion. */
gboolean rt_shape_check_choice (JsonNode *node, const char *const *choices, const char *path,
                                const char *key, GError **error);

/* That `node` is an object with `fields`, which end with a NULL name, and no others. */
gboolean rt_shape_check_fields (JsonNode *node, const RtField *fields, const char *path,
                                GError **error);
