#pragma once

/* Linux 6.12 and later then give this thread a core sooner when it wakes on a busy PC, though no
 * more of one. Its threads and children are left as they are. */
void rt_ask_for_short_turns (void);
