#include "project/call_docs.h"

#include <string.h>

void call_put_lines(Buffer *out, const char *prefix, const char *text, size_t width)
{
    while (*text) {
        size_t size = strcspn(text, "\n");
        for (size_t cut = width; size > width && cut > 0; cut--)
            if (text[cut] == ' ')
                size = cut;
        Span lead = {prefix, strlen(prefix)};
        while (!size && lead.size && prefix[lead.size - 1] == ' ')
            lead.size--;
        buffer_printf(out, "%.*s%.*s\n", (int)lead.size, prefix, (int)size, text);
        text += size + (text[size] != '\0');
    }
}
