/* Every chapter and lesson of the course on one screen, and handing in. */
#ifndef KABE_LESSON_LIST_H
#define KABE_LESSON_LIST_H

#include "course/course.h"
#include "ui/screen.h"

/* Start from {0}. The name is kept from one opening to the next. */
typedef struct {
    Screen screen;
    const Course *course;
    int chosen; /* the lesson to open, when it ends with SCREEN_LEAVE */
    char pupil[96];
    bool is_naming; /* the keys go to the name */
    char note[PATH_SIZE + 128];
    bool note_is_error;
    int width, height, mouse_x, mouse_y;
} LessonList;

Screen *lesson_list_open(LessonList *list, const Course *course, int lesson);

#endif
