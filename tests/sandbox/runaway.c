#define _XOPEN_SOURCE 700

#include "runaway.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

/* Ticks are of processor time, so a busy machine changes nothing. */
enum { TICK_MICROSECONDS = 4000, TICKS_ALLOWED = 3, TICKS_OF_A_HANG = 5000 };

static Kabe *volatile watched;
static volatile sig_atomic_t ticks;
static int times_asked;

static void on_tick(int signal_number)
{
    (void)signal_number;
    if (++ticks > TICKS_OF_A_HANG)
        abort();
    kabe_interrupt(watched);
}

static const char *on_overdue(void *user)
{
    const Play *play = user;
    return play->printed.size > 0 && ++times_asked >= TICKS_ALLOWED ? "too slow" : NULL;
}

static void set_timer(int microseconds)
{
    struct timeval period = {.tv_usec = microseconds};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}

Play *play_overdue(Dialect dialect, const char *code)
{
    Play *play = play_create_with((KabeHost){.overdue = on_overdue}, NULL);
    if (!play_load_code(play, dialect, code))
        fail_msg("%s", buffer_text(&play->error));
    watched = play->kabe;
    ticks = times_asked = 0;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    set_timer(TICK_MICROSECONDS);
    play_frames(play, 1);
    set_timer(0);
    return play;
}
