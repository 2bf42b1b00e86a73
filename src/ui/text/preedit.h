#pragma once

/* GTK 4.8 keeps its cached picture of a new line when an input method begins to compose there
 * before the line is measured, and then looks for the cursor past its end. This mends every text
 * view. */
void rt_preedit_guard_text_views (void);
