/* What a plugin says about itself, in the owner's language. Any of it may be missing, and all of it
 * is revealed text. */
#pragma once

#include "base/json.h"

typedef enum
{
  RT_LINK_WEBSITE,
  RT_LINK_REPOSITORY,
  RT_LINK_DOCUMENTATION,
  RT_LINK_PRIVACY,
  RT_LINK_TERMS,
  RT_N_LINKS,
} RtLinkKind;

typedef struct
{
  char *display_name;
  char *author;
  char *license;
  char *overview;          /* It may have several lines. */
  GStrv starter_prompts;   /* For Try now. */
  char *links[RT_N_LINKS]; /* Each is an http(s) address. */
  char *icon;              /* A file within the plugin's folder. */
} RtDetails;

void rt_details_clear (RtDetails *self);

/* Such as "Privacy policy". */
const char *rt_link_kind_get_label (RtLinkKind kind);

/* {"displayName", "author", "license", "overview", "starterPrompts", "links": [{"label", "url"}]}
 */
JsonObject *rt_details_to_json (const RtDetails *self);

/* A string, or from {"en", "zh-CN", …} the one in the owner's language, else English. Else NULL. */
const char *rt_details_pick_language (JsonNode *node);
