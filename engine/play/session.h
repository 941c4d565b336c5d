/* One cart in one console, with its files, its recording and its captures. The headless run and
 * the window both play through this, so they give the same frames. */
#ifndef KABE_SESSION_H
#define KABE_SESSION_H

#include "base/paths.h"
#include "play/captures.h"
#include "play/cart_files.h"
#include "play/recording.h"
#include "play/run_options.h"

/* What a window adds. */
typedef struct {
    void *user;
    void (*notice)(void *user, const KabeMessage *message);
    void (*print)(void *user, const char *text, size_t size);
    void (*command)(void *user, const char *name, const char *argument);
    /* Called a few times a second while a frame is slow. Returns false to cut the frame short. */
    bool (*slow_frame)(void *user);
} SessionObserver;

typedef enum {
    PASS_LIVE,
    PASS_REPLAY, /* earlier input, for changed code: nothing is saved or captured */
    PASS_RETRACE /* frames that already ran: nothing is printed either */
} Pass;

typedef struct {
    const RunOptions *options;
    SessionObserver observer;
    Kabe *kabe;
    CartFiles files;
    char path[PATH_SIZE];
    Recording script;          /* from --input */
    Recording played;          /* since the cart started; kept for a window and for --record */
    SavedFile *replayed_saves; /* the saved data as a replay has changed it */
    Captures captures;
    Pass pass;
    bool stops_in_any_pass; /* Otherwise the debugger stops only a live frame. */
    int frame;
    KabeStatus status;
    KabeMessage error; /* while the status is KABE_FAILED */
    bool ran;          /* a cart got as far as its first frame */
    bool read_a_file;  /* in the last frame, which therefore might not play the same again */
} Session;

/* The observer may be NULL. These print what goes wrong. Call session_close() either way. */
bool session_open(Session *session, const RunOptions *options, const SessionObserver *observer);
/* Takes another cart, to be loaded by session_restart(). */
bool session_choose(Session *session, const char *cart);
/* Reads the cart again, and forgets what was played. */
bool session_restart(Session *session);
/* Reads the cart again, with the seed and the saved data that `played` began with. */
bool session_reload(Session *session);
/* The same, but its hints are not given again. */
bool session_reload_quietly(Session *session);
void session_step(Session *session, const KabeInput *input);
/* Runs the next frame of `played`. */
void session_step_again(Session *session, Pass pass);
/* Goes on with the frame in which the debugger has stopped. */
void session_go_on(Session *session, Pass pass);
bool session_has_error(const Session *session);
/* Writes the files that the options ask for, and returns the exit status. */
int session_close(Session *session);

#endif
