/* The wrappers that Claude Code starts for a plugin's hooks and servers. They need no engine,
 * except to ask the owner. plugins/model/wrapping.h describes their plans. */
#pragma once

#include "cli/commands.h"
#include "process/command.h"

/* The plan's program, with its secrets. */
RtCommand *rt_wrap_build_command (JsonObject *plan, GError **error);

void rt_wrap_set_variables (RtCommand *command, JsonObject *variables);

/* Runs a program on our standard input, and gives its exit code, or -1 with an error. Its whole
 * process group is ended when `seconds` pass, unless that is 0, when it prints too much, or when we
 * are told to end. Each string takes that stream; with NULL it is ours. */
int rt_wrap_run (const RtCommand *command, double seconds, GString *out, GString *err,
                 GError **error);

/* Claude Code's message to a hook. It stays on standard input for the next reader. */
JsonObject *rt_wrap_peek_input (GError **error);

/* Adds a line to the marks of this launch, and takes it; and gives all the lines. */
gboolean rt_wrap_add_mark (JsonObject *plan, JsonObject *mark, GError **error);
JsonArray *rt_wrap_list_marks (JsonObject *plan);

/* Prints a hook's answer, and takes `specific` and `general`. Each may be NULL. */
void rt_wrap_answer (const char *event, JsonObject *specific, JsonObject *general);

gboolean rt_wrap_hook (RtCli *cli, JsonObject *plan, GError **error);
gboolean rt_wrap_guard (RtCli *cli, JsonObject *plan, GError **error);
