/* A launch as data: ordered edits that remember which plugin made them. invocation.h folds one
 * into a command. */
#pragma once

#include "base/json.h"

typedef enum
{
  RT_EDIT_ENV,      /* `name` is set to `value`. A later edit wins. */
  RT_EDIT_ARGUMENT, /* One word of Claude Code's command line. */
  RT_EDIT_OPTION,   /* The option `name` with `value`, worded by ratchet. It wins over arguments. */
  RT_EDIT_PLUGIN_DIR, /* A folder in Claude Code's own plugin format. */
  RT_EDIT_READABLE,   /* A folder that the agent may read without a prompt. */
  RT_EDIT_HOLD,       /* The socket of a keeper that must stay for as long as the agent runs. */
  RT_EDIT_TEMPORARY,  /* A file to delete when the agent's process ends. */
} RtEditKind;

typedef struct
{
  char *by; /* "" for the engine itself. */
  RtEditKind kind;
  char *name; /* NULL, unless the kind says otherwise. */
  char *value;
} RtEdit;

typedef struct
{
  GPtrArray *edits;  /* RtEdit. */
  JsonObject *notes; /* For the card, by plugin. */
} RtLaunch;

RtLaunch *rt_launch_new (void);
void rt_launch_free (RtLaunch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtLaunch, rt_launch_free)

void rt_launch_add (RtLaunch *self, const char *by, RtEditKind kind, const char *name,
                    const char *value);

/* Puts a line on the card until the next launch. */
void rt_launch_note (RtLaunch *self, const char *by, const char *text);

/* Takes back all edits of `by`, and notes "BY skipped: WHY". */
void rt_launch_skip (RtLaunch *self, const char *by, const char *why);

/* The values of all edits of one kind, in order. */
GStrv rt_launch_collect (const RtLaunch *self, RtEditKind kind);

/* The value that the arguments last give to `option`, or NULL. */
const char *rt_launch_find_argument (const RtLaunch *self, const char *option);

/* For an RT_EDIT_ENV, another plugin's edit that wins over it with another value; or NULL. */
const RtEdit *rt_launch_find_winner (const RtLaunch *self, const RtEdit *edit);

/* Each plugin that has an edit, with its arguments. */
JsonObject *rt_launch_list_changes (const RtLaunch *self);
