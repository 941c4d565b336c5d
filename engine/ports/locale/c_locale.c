/* Standard C has one locale for the whole process. Each system adds a way to change a thread's. */
#if !defined(_WIN32) && !defined(__APPLE__)
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/c_locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

struct CLocale {
    bool is_entered;
    int hosts_mode;
    char hosts_name[1024];
};

CLocale *c_locale_create(void)
{
    return calloc(1, sizeof(CLocale));
}

void c_locale_destroy(CLocale *locale)
{
    free(locale);
}

/* After _configthreadlocale(), setlocale() changes this thread alone. The old msvcrt.dll refuses
 * that, and then the locale stays the host's. */
void c_locale_enter(CLocale *locale)
{
    const char *name = setlocale(LC_ALL, NULL);
    if (!name || strcmp(name, "C") == 0 || strlen(name) >= sizeof locale->hosts_name)
        return;
    memcpy(locale->hosts_name, name, strlen(name) + 1);
    locale->hosts_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    locale->is_entered = locale->hosts_mode != -1;
    if (locale->is_entered)
        setlocale(LC_ALL, "C");
}

void c_locale_leave(CLocale *locale)
{
    if (!locale->is_entered)
        return;
    setlocale(LC_ALL, locale->hosts_name);
    _configthreadlocale(locale->hosts_mode);
    locale->is_entered = false;
}

#else

#ifdef __APPLE__
#include <xlocale.h>
#endif

struct CLocale {
    locale_t plain;
    locale_t hosts; /* 0 unless entered */
};

CLocale *c_locale_create(void)
{
    CLocale *locale = calloc(1, sizeof *locale);
    if (locale)
        locale->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (locale && locale->plain)
        return locale;
    free(locale);
    return NULL;
}

void c_locale_destroy(CLocale *locale)
{
    if (locale)
        freelocale(locale->plain);
    free(locale);
}

void c_locale_enter(CLocale *locale)
{
    locale->hosts = uselocale(locale->plain);
}

void c_locale_leave(CLocale *locale)
{
    if (locale->hosts)
        uselocale(locale->hosts);
    locale->hosts = (locale_t)0;
}

#endif
