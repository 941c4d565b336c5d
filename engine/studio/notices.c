#include "studio/notices.h"

#include <stdio.h>
#include <string.h>

#include "platform/platform.h"

#define FLASH_SECONDS 2.5
#define CARD_SECONDS 8.0

void notices_flash(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notices->flash, sizeof notices->flash, format, arguments);
    va_end(arguments);
    notices->flash_until = platform_now() + FLASH_SECONDS;
}

bool notices_are_flashing(const Notices *notices)
{
    return platform_now() < notices->flash_until;
}

void notices_add_card(Notices *notices, const KabeMessage *message)
{
    if (notices->card_count == 0)
        notices->card_until = platform_now() + CARD_SECONDS;
    if (notices->card_count < (int)COUNT_OF(notices->cards))
        notices->cards[notices->card_count++] = *message;
}

void notices_dismiss_card(Notices *notices)
{
    if (notices->card_count == 0)
        return;
    notices->card_count--;
    memmove(notices->cards, notices->cards + 1, notices->card_count * sizeof *notices->cards);
    notices->card_until = platform_now() + CARD_SECONDS;
}

void notices_expire_card(Notices *notices)
{
    if (platform_now() >= notices->card_until)
        notices_dismiss_card(notices);
}
