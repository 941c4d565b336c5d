/* Draws the debugger, and takes its clicks, as editors/widgets.h describes. */
#ifndef KABE_DEBUG_VIEW_H
#define KABE_DEBUG_VIEW_H

#include "studio/debug_panel.h"

void debug_view_panel(DebugPanel *panel, Ui *ui, Rect area);
/* The code round the chosen call, where there is no code editor in view. A click on a line's number
 * sets or clears a breakpoint. */
void debug_view_code(DebugPanel *panel, Ui *ui, Rect area);

#endif
