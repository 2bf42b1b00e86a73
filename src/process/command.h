/* A program to start, as data. */
#pragma once

#include <glib.h>

/* Set in every program that ratchet starts. A caller that has it is not the owner. */
#define RT_TOKEN_VARIABLE "RATCHET_TOKEN"

typedef struct
{
  GPtrArray *argv;  /* Strings. The first is looked up in the owner's PATH. */
  char *cwd;        /* NULL for the engine's own. */
  GHashTable *env;  /* Laid over the engine's environment. A NULL value unsets. */
  GBytes *input;    /* Standard input for rt_run_async(). */
  int input_fd;     /* Or a descriptor above 0 in its place, which stays the caller's. */
  guint timeout_ms; /* For rt_run_async(). 0 is no limit. */
  gboolean ours;    /* It is a part of ratchet, which stays inside a Flatpak's sandbox. */
  gboolean quick;   /* Started with no fork. A file that cannot be run then exits with 127. */
} RtCommand;

RtCommand *rt_command_new (const char *cwd, const char *program, ...) G_GNUC_NULL_TERMINATED;
RtCommand *rt_command_newv (const char *cwd, const char *const *argv);
void rt_command_free (RtCommand *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtCommand, rt_command_free)

void rt_command_add (RtCommand *self, const char *first, ...) G_GNUC_NULL_TERMINATED;
void rt_command_addv (RtCommand *self, const char *const *arguments);
void rt_command_setenv (RtCommand *self, const char *name, const char *value);

/* Puts another program and its arguments in front, such as the keeper. */
void rt_command_wrap (RtCommand *self, const char *const *wrapper);

/* The words as a shell would need them, quoted only where they must be. */
char *rt_command_quote (const char *const *argv);
