/* Shows the codes to pair with, and then asks about the device that gave one. */
#pragma once

#include "phone/phone.h"

#include <gtk/gtk.h>

void rt_pairing_dialog_show (GtkWidget *parent, RtPhone *phone);
