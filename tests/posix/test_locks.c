/* Kabes that run at once, as processes of their own. */
#define _XOPEN_SOURCE 700

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "course/course.h"
#include "scratch.h"
#include "testing.h"

static void a_lock_has_one_holder_and_dies_with_it(void **state)
{
    (void)state;
    PlatformLock *lock;
    pid_t holder = fork();
    if (holder == 0) {
        platform_lock("lock", false, &lock);
        raise(SIGSTOP);
    }
    waitpid(holder, NULL, WUNTRACED);
    assert_false(platform_lock("lock", false, &lock));
    kill(holder, SIGKILL);
    waitpid(holder, NULL, 0);
    assert_true(platform_lock("lock", false, &lock));
    platform_unlock(lock);
    assert_int_equal(platform_kind("lock"), ENTRY_MISSING);
}

/* Each learner stops until all are ready, so that their saves overlap. */
static pid_t start_learner(int lesson)
{
    pid_t learner = fork();
    if (learner > 0)
        return learner;
    Course course;
    KabeMessage error;
    bool opened = course_open(&course, "course", &error);
    raise(SIGSTOP);
    course_note_pass(&course, lesson);
    _exit(!opened);
}

static void learners_at_once_lose_no_lesson(void **state)
{
    (void)state;
    enum { LEARNERS = 12 };
    pid_t learners[LEARNERS];
    for (int i = 0; i < LEARNERS; i++)
        learners[i] = start_learner(i);
    for (int i = 0; i < LEARNERS; i++)
        waitpid(learners[i], NULL, WUNTRACED);
    for (int i = 0; i < LEARNERS; i++)
        kill(learners[i], SIGCONT);
    for (int i = 0, status; i < LEARNERS; i++) {
        waitpid(learners[i], &status, 0);
        assert_int_equal(status, 0);
    }
    Course course;
    KabeMessage error;
    assert_true(course_open(&course, "course", &error));
    for (int i = 0; i < LEARNERS; i++)
        assert_true(course_has_passed(&course, i));
    course_close(&course);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lock_has_one_holder_and_dies_with_it),
        cmocka_unit_test(learners_at_once_lose_no_lesson),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
