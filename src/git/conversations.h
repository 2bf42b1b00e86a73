/* Conversations that were begun with Claude Code itself, in any checkout of a project. */
#pragma once

#include "agents/agents.h"

#define RT_CONVERSATIONS_MAX 50

/* Gives [{"id", "title", "cwd", "branch", "updatedAt"}], the newest first, less those that an agent
 * has. The title is one revealed line. To carry one on, start an RtTask whose `folder` is its "cwd"
 * and whose `conversation` is its "id". */
void rt_conversations_list_async (RtAgents *agents, const char *folder, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer user_data);
JsonArray *rt_conversations_list_finish (GAsyncResult *result, GError **error);
