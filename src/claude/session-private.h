#pragma once

#include "claude/session.h"

void rt_session_apply_record (RtSession *self, JsonObject *record);
void rt_session_apply_output (RtSession *self, JsonObject *line);

/* The start of a stretch of work: forgets how the last one ended. */
void rt_session_begin (RtSession *self);
void rt_session_fail (RtSession *self, RtTrouble trouble, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void rt_session_close_request (RtSession *self, const char *id);
void rt_session_forget_conversation (RtSession *self);

/* These keep the rule that an empty container is NULL. `value` is taken. */
void rt_session_put (JsonObject **map, const char *key, JsonNode *value);
void rt_session_drop (JsonObject **map, const char *key);
void rt_session_set_map (JsonObject **slot, JsonObject *map);
void rt_session_set_list (JsonArray **slot, JsonArray *list);
