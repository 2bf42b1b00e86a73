#pragma once

/* Turns JSON with comments and trailing commas into JSON, in place. Lines and columns stay. */
void rt_jsonc_blank (char *text);
