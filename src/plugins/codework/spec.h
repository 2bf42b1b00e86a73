/* The text by which CodeWork's settings name a module. */
#pragma once

#include <glib.h>

typedef enum
{
  RT_SPEC_LOCAL,
  RT_SPEC_NPM,
  RT_SPEC_GIT,
} RtSpecKind;

typedef struct
{
  RtSpecKind kind;
  char *target;    /* An absolute path, a package's name or a git link. */
  char *version;   /* A package's range or tag, or a git ref. NULL for none. */
  char *subfolder; /* Of a git repo, or NULL. */
} RtSpec;

/* A relative path starts at `base`. */
RtSpec *rt_spec_parse (const char *text, const char *base, GError **error);
void rt_spec_free (RtSpec *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtSpec, rt_spec_free)

/* Whether npm would get the package `name` at `range` from its registry. */
gboolean rt_spec_is_from_registry (const char *name, const char *range);

/* Whether `path` ends as a JavaScript or TypeScript file does. */
gboolean rt_spec_is_script (const char *path);

/* A plugin's name for a path, a link or a package's name. */
char *rt_spec_to_name (const char *text);
