/* An agent's to-do list: one line with its progress, which unfolds to the items. */
#pragma once

#include "base/json.h"

#include <gtk/gtk.h>

#define RT_TYPE_TODO_LIST (rt_todo_list_get_type ())
G_DECLARE_FINAL_TYPE (RtTodoList, rt_todo_list, RT, TODO_LIST, GtkBox)

/* As in transcript/todos.h. With none, it hides. */
void rt_todo_list_set_items (RtTodoList *self, JsonArray *items);
