/* What GTK 4.8 itself leaks. It has no frame pointers, so the stacks of these blocks end in GLib,
 * and no suppression can single them out. In sanitized builds of the window, these stand in for the
 * functions that GTK gets them from. What ratchet gets from the same functions is still checked. */
#include <dlfcn.h>
#include <gio/gio.h>
#include <pango/pango.h>
#include <sanitizer/lsan_interface.h>

#define REAL(function) ((__typeof__ (&function)) dlsym (RTLD_NEXT, #function))
#define EXCUSE_GTK(block) excuse_gtk (block, __builtin_return_address (0))
#define EXPORTED __attribute__ ((visibility ("default")))

static gboolean
is_in (const char *library, gpointer address)
{
  Dl_info found;

  return dladdr (address, &found) && strstr (found.dli_fname, library) != NULL;
}

static gpointer
excuse_gtk (gpointer block, gpointer caller)
{
  if (block != NULL && is_in ("libgtk-4", caller))
    __lsan_ignore_object (block);
  return block;
}

/* One stream for each paste or drop under X11. */
EXPORTED gpointer
g_object_new (GType type, const char *first_property, ...)
{
  GObject *object;
  va_list properties;

  va_start (properties, first_property);
  object = g_object_new_valist (type, first_property, properties);
  va_end (properties);
  return g_str_equal (g_type_name (type), "GdkX11SelectionInputStream") ? EXCUSE_GTK (object)
                                                                        : object;
}

/* The file chooser. */
EXPORTED GFileInfo *
g_file_query_info_finish (GFile *file, GAsyncResult *result, GError **error)
{
  return EXCUSE_GTK (REAL (g_file_query_info_finish) (file, result, error));
}

/* The file chooser's list of recent files. */
EXPORTED GDateTime *
g_date_time_new_now_utc (void)
{
  return EXCUSE_GTK (REAL (g_date_time_new_now_utc) ());
}

/* One font each time that a text view lays out a preedit. */
EXPORTED PangoFontDescription *
pango_font_description_copy_static (const PangoFontDescription *font)
{
  return EXCUSE_GTK (REAL (pango_font_description_copy_static) (font));
}

/* The file chooser starts libcloudproviders, which leaks as soon as it has the bus. */
EXPORTED void
g_bus_get (GBusType type, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  if (!is_in ("libcloudproviders", __builtin_return_address (0)))
    REAL (g_bus_get) (type, cancellable, callback, data);
}
