/* A helper with its settings filled in, and the place of its keeper. */
#pragma once

#include "plugins/parts/program.h"

typedef struct
{
  RtCommand *command;
  GUri *ready_uri; /* NULL if it is ready once it runs. */

  /* Goes by the address that it listens on, so that two helpers never compete for one. */
  char *socket_path;

  /* What was started there is noted beside the socket, for a later engine. */
  char *note_path;
  char *digest;
} RtHelperPlan;

/* Fails with RT_ERROR_INVALID or RT_ERROR_NOT_FOUND for a fault in the plugin, and with
 * RT_ERROR_SETUP for an empty setting. */
RtHelperPlan *rt_helper_plan_new (RtPlugin *plugin, GError **error);
void rt_helper_plan_free (RtHelperPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtHelperPlan, rt_helper_plan_free)

/* Whether what runs at its socket is this very helper. */
gboolean rt_helper_plan_is_running (const RtHelperPlan *self);

/* Good for one start. */
RtKept *rt_helper_plan_start (RtHelperPlan *self, GError **error);
