#include "editors/edit_context.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { STATUS_TICKS = 3 * EDITOR_RATE, TICKS_A_LETTER = 3 };

void edit_context_say(EditContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->status, sizeof context->status, format, arguments);
    va_end(arguments);
    context->status_ticks_left = STATUS_TICKS + TICKS_A_LETTER * (int)strlen(context->status);
}

void edit_context_detail(EditContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->detail, sizeof context->detail, format, arguments);
    va_end(arguments);
}

void edit_context_post(EditContext *context, EditMessage message)
{
    assert(context->posted.type == EDIT_NO_MESSAGE || context->posted.type == message.type);
    context->posted = message;
}
