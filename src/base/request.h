/* A line of JSON from another program, made ready on any thread for the main loop to act on. */
#pragma once

#include "base/json.h"

typedef struct
{
  JsonObject *json; /* NULL if there is an `error`. */
  GError *error;
  GPtrArray *images; /* Taken out of its "args". */
  gsize size;        /* Of the line. */
} RtRequest;

RtRequest *rt_request_parse (const char *line);
void rt_request_free (RtRequest *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtRequest, rt_request_free)

/* Takes the base64 strings of "images" out of `args`, which may be NULL, and gives them as GBytes.
 */
GPtrArray *rt_request_take_images (JsonObject *args);
