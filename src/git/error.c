#include "git/error.h"

G_DEFINE_QUARK (rt_git_error, rt_git_error)
