#include "ui/widgets/split.h"

/* A split folds when it is narrower than its two sides together. */
#define LIST_WIDTH 340
#define DETAIL_WIDTH 420
#define DRAWER_WIDTH 216
#define PAGE_WIDTH 900

struct _RtSplit
{
  AdwBin parent_instance;
  GtkWidget *list;
  GtkWidget *detail;
  AdwLeaflet *leaflet; /* One of these two is set. */
  AdwFlap *flap;
};

enum
{
  PROP_DRAWER = 1,
  PROP_FOLDED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static GtkBuildableIface *parent_buildable;

static void
add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  RtSplit *self = RT_SPLIT (buildable);

  if (type == NULL)
    parent_buildable->add_child (buildable, builder, child, type);
  else
    adw_bin_set_child (ADW_BIN (g_str_equal (type, "list") ? self->list : self->detail),
                       GTK_WIDGET (child));
}

static void
buildable_init (GtkBuildableIface *iface)
{
  parent_buildable = g_type_interface_peek_parent (iface);
  iface->add_child = add_child;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (RtSplit, rt_split, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

/* A side asks for the same width whatever it holds, so long text never moves the fold. */
static void
measure_side (GtkWidget *side, GtkOrientation orientation, int for_size, int *minimum, int *natural,
              int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (side));

  if (child != NULL)
    gtk_widget_measure (child, orientation, for_size, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural = MAX (*minimum, GPOINTER_TO_INT (g_object_get_data (G_OBJECT (side), "width")));
}

static void
allocate_side (GtkWidget *side, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (side)), width, height, baseline, NULL);
}

static GtkWidget *
side_new (int width, gboolean expand)
{
  GtkWidget *side = adw_bin_new ();

  g_object_set_data (G_OBJECT (side), "width", GINT_TO_POINTER (width));
  gtk_widget_set_layout_manager (side, gtk_custom_layout_new (NULL, measure_side, allocate_side));
  gtk_widget_set_hexpand (side, expand);
  return side;
}

static void
folded_cb (GObject *self)
{
  g_object_notify_by_pspec (self, properties[PROP_FOLDED]);
}

static void
build (RtSplit *self, gboolean drawer)
{
  GtkWidget *separator = gtk_separator_new (GTK_ORIENTATION_VERTICAL);
  GtkWidget *child;

  self->list = side_new (drawer ? DRAWER_WIDTH : LIST_WIDTH, FALSE);
  self->detail = side_new (drawer ? PAGE_WIDTH : DETAIL_WIDTH, TRUE);
  if (drawer)
    {
      child = g_object_new (ADW_TYPE_FLAP, "flap", self->list, "separator", separator, "content",
                            self->detail, "swipe-to-open", FALSE, NULL);
      self->flap = ADW_FLAP (child);
      gtk_widget_add_css_class (self->list, "background");
      gtk_widget_set_size_request (self->list, DRAWER_WIDTH, -1);
    }
  else
    {
      child = g_object_new (ADW_TYPE_LEAFLET, "can-navigate-back", TRUE, NULL);
      self->leaflet = ADW_LEAFLET (child);
      adw_leaflet_append (self->leaflet, self->list);
      adw_leaflet_page_set_navigatable (adw_leaflet_append (self->leaflet, separator), FALSE);
      adw_leaflet_append (self->leaflet, self->detail);
    }
  g_object_set (child, "fold-threshold-policy", ADW_FOLD_THRESHOLD_POLICY_NATURAL, NULL);
  g_signal_connect_object (child, "notify::folded", G_CALLBACK (folded_cb), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), child);
}

static void
rt_split_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  build (RT_SPLIT (object), g_value_get_boolean (value));
}

static void
rt_split_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, rt_split_is_folded (RT_SPLIT (object)));
}

static void
rt_split_class_init (RtSplitClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = rt_split_set_property;
  object_class->get_property = rt_split_get_property;
  properties[PROP_DRAWER] =
      g_param_spec_boolean ("drawer", NULL, NULL, FALSE, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY);
  properties[PROP_FOLDED] = g_param_spec_boolean ("folded", NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
rt_split_init (RtSplit *self)
{
}

gboolean
rt_split_is_folded (RtSplit *self)
{
  return self->flap ? adw_flap_get_folded (self->flap) : adw_leaflet_get_folded (self->leaflet);
}

gboolean
rt_split_is_drawer (RtSplit *self)
{
  return self->flap != NULL;
}

gboolean
rt_split_is_in_detail (RtSplit *self, GtkWidget *widget)
{
  return gtk_widget_is_ancestor (widget, self->detail);
}

void
rt_split_show_list (RtSplit *self)
{
  if (self->flap != NULL)
    adw_flap_set_reveal_flap (self->flap, TRUE);
  else
    adw_leaflet_set_visible_child (self->leaflet, self->list);
}

void
rt_split_show_detail (RtSplit *self)
{
  if (self->flap != NULL)
    adw_flap_set_reveal_flap (self->flap, !rt_split_is_folded (self));
  else
    adw_leaflet_set_visible_child (self->leaflet, self->detail);
}
