/* The operations of a review. Each names its checkout as target.h says. */
#pragma once

#include "api/call.h"

/* Gives {"path", "branch", "base", "added", "removed", "files"}. A file that was compared also has
 * "note" and "hunks". Compared are: with "file", that one, which is then the only one listed; else
 * none. With "stream", all are, and each comes as an item. */
JsonNode *rt_review_operation_diff (RtCall *call, GError **error);

/* Drafts a comment: "file", "line", "old" and "text". */
JsonNode *rt_review_operation_comment (RtCall *call, GError **error);

/* Both give the drafts. The second gives the draft "comment" a new "text", or without one drops it.
 */
JsonNode *rt_review_operation_list_comments (RtCall *call, GError **error);
JsonNode *rt_review_operation_edit_comment (RtCall *call, GError **error);

/* Gives the agent. */
JsonNode *rt_review_operation_send (RtCall *call, GError **error);
