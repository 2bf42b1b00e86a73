/* The Browse window: the plugins of the owner's catalogs, and the catalogs themselves. */
#pragma once

#include "plugins/catalogs/catalogs.h"
#include "ui/widgets/dialog-window.h"

#include <adwaita.h>

#define RT_BROWSE_UI(name) RT_RESOURCES "/plugins/browse/" name ".ui"

G_DECLARE_FINAL_TYPE (RtBrowse, rt_browse, RT, BROWSE, RtDialogWindow)
G_DECLARE_FINAL_TYPE (RtBrowseResults, rt_browse_results, RT, BROWSE_RESULTS, GtkBox)
G_DECLARE_FINAL_TYPE (RtBrowseRow, rt_browse_row, RT, BROWSE_ROW, GtkListBoxRow)
G_DECLARE_FINAL_TYPE (RtBrowseCatalogs, rt_browse_catalogs, RT, BROWSE_CATALOGS, AdwBin)

/* Opens it over the window of `parent`. */
void rt_browse_show (GtkWidget *parent, RtPlugins *plugins);

/* For its parts */

RtPlugins *rt_browse_get_plugins (RtBrowse *self);

/* Cancelled when the window closes. */
GCancellable *rt_browse_get_cancellable (RtBrowse *self);

/* Signal: install-changed (), for rt_browse_get_progress(), which is NULL unless it is under way.
 */
void rt_browse_install (RtBrowse *self, const RtCatalogEntry *entry);
const char *rt_browse_get_progress (RtBrowse *self, const RtCatalogEntry *entry);

/* Closes the window, and goes to the plugin. */
void rt_browse_leave_for (RtBrowse *self, RtPlugin *plugin);

void rt_browse_results_attach (RtBrowseResults *self, RtBrowse *browse);
void rt_browse_catalogs_attach (RtBrowseCatalogs *self, RtBrowse *browse);

GtkWidget *rt_browse_row_new (RtBrowse *browse);
void rt_browse_row_set_entry (RtBrowseRow *self, RtCatalogEntry *entry);

/* All that the catalog says about it, in a dialog. */
void rt_browse_row_show_more (RtBrowseRow *self);
