/* What to use in a cart for a name that belongs to another language or engine. */
#include "lang/diagnose/spelling.h"

typedef enum { ALWAYS, IF_CALLED, IF_OWNER, IF_TEXT_FOLLOWS, IF_NAME_FOLLOWS, IN_PICO8 } When;

static const struct {
    When when;
    const char *names, *advice;
} foreign[] = {
    {ALWAYS, " True TRUE ", "Write true, in small letters."},
    {ALWAYS, " False FALSE ", "Write false, in small letters."},
    {ALWAYS, " null NULL None Nil NIL undefined nullptr ", "Lua's word for nothing is nil."},
    {ALWAYS, " this ", "Lua calls it self, in a function written like player:move()."},
    {ALWAYS, " self ", "self exists only in a function written with a colon: player:move()"},
    {ALWAYS, " os ", "Carts have no os. time() gives the seconds, and rnd() needs no seed."},
    {ALWAYS, " io ", "Carts have no io. printh() writes to the terminal, and dset() saves."},
    {ALWAYS, " package dofile loadfile loadstring ", "A cart cannot reach out of the console."},
    {ALWAYS, " love pygame turtle ",
     "That belongs to another engine. 'kabe help' lists the calls here."},
    {IF_OWNER, " random ",
     "That is Python. Use rnd: flr(rnd(6)) + 1 is from 1 to 6, and rnd(list) picks an item."},
    {IF_OWNER, " Math ", "That is JavaScript. Write flr(x), rnd(1), abs(x), min(a, b) and so on."},
    {IF_OWNER, " console Console System ",
     "That is another language. print() writes on the screen, and printh() to the terminal."},
    {IF_OWNER, " document window ctx canvas ",
     "That is JavaScript, and a cart has no page. Draw in _draw, and read the keys with btn()."},
    {IF_TEXT_FOLLOWS, " f ", "f\"...\" is Python. Join text with two dots: \"score \" .. score"},
    {IF_NAME_FOLLOWS, " new ", "Lua has no 'new'. Make a table, as in {x = 0}, or {} for a list."},
    {IF_CALLED, " random rand randint randrange ", "For a random number, write rnd(10)."},
    {IF_CALLED, " choice ", "To pick any item of a list, write rnd(list)."},
    {IF_CALLED, " floor int ", "To round down, write flr(x)."},
    {IF_CALLED, " round ", "To round to the nearest whole number, write flr(x + 0.5)."},
    {IF_CALLED, " pow ", "For a power, write x ^ 2."},
    {IF_CALLED, " len length strlen sizeof ", "For the length of a list or a string, write #list."},
    {IF_CALLED, " range ", "To count, write: for i = 1, 10 do ... end"},
    {IF_CALLED, " enumerate ",
     "For each item with its place, write: for i, item in ipairs(list) do"},
    {IF_CALLED, " str String ", "To turn a value into text, write tostr(x). Two dots join texts."},
    {IF_CALLED, " float parseInt parseFloat Number atoi ",
     "To turn text into a number, write tonum(text)."},
    {IF_CALLED, " list dict Array ", "An empty list or table is written {}."},
    {IF_CALLED, " append push ", "To put an item in a list, write add(list, item)."},
    {IF_CALLED, " wait sleep delay pause setTimeout ",
     "There is no wait: count frames in _update, where 30 make a second. See 'kabe help wait'."},
    {IF_CALLED, " setInterval requestAnimationFrame forever ",
     "Put the lines in _update, which is called in every frame."},
    {IF_CALLED, " input prompt scanf keypressed keydown key_pressed ",
     "A cart cannot stop and ask. Read the buttons in _update: if btn(0) then ... end"},
    {IF_CALLED, " printf println puts alert say echo join strcat ",
     "To show text, write print(), and join its parts with two dots: print(\"score \" .. score)"},
    {IF_CALLED, " rgb ", "A colour is one number from 0 to 15. 'kabe help colours' shows them."},
    {IF_CALLED, " sprite ", "Its name here is shorter: did you mean 'spr'?"},
    {IF_CALLED, " circle ", "Its name here is shorter: did you mean 'circ'?"},
    {IF_CALLED, " rectangle ", "Its name here is shorter: did you mean 'rect'?"},
    {IF_CALLED, " button ", "Its name here is shorter: did you mean 'btn'?"},
    {IF_CALLED, " clear ", "Its name here is shorter: did you mean 'cls'?"},
    {IF_CALLED, " sound ", "Its name here is shorter: did you mean 'sfx'?"},
    {IN_PICO8, " math ", "A .p8 cart has no math. Write flr(x), rnd(10), min(a, b) and so on."},
    {IN_PICO8, " string ", "A .p8 cart has no string table. Use sub(), chr() and split()."},
    {IN_PICO8, " table ", "A .p8 cart has no table.insert and the like. Use add() and del()."},
    {IN_PICO8, " coroutine ", "A .p8 cart has cocreate(), coresume() and yield() instead."},
    {IN_PICO8, " tonumber ", "A .p8 cart calls it tonum()."},
    {IN_PICO8, " error ", "In a .p8 cart, write assert(false, \"why\") to stop with an error."},
    {IN_PICO8, " pcall xpcall ", "In a .p8 cart, only coresume() catches an error."},
    {IN_PICO8, " require ", "In a .p8 cart, bring in another file with #include name.lua."},
};

const char *spelling_foreign_advice(const char *name, const char *after, Dialect dialect)
{
    while (*after == ' ')
        after++;
    bool text_follows = *after == '"' || *after == '\'';
    const bool applies[] = {[ALWAYS] = true,
                            [IF_CALLED] = *after == '(' || text_follows,
                            [IF_OWNER] = after[0] == '.' && after[1] != '.',
                            [IF_TEXT_FOLLOWS] = text_follows,
                            [IF_NAME_FOLLOWS] = *after >= 'A' && *after <= 'Z',
                            [IN_PICO8] = dialect == DIALECT_PICO8};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        if (applies[foreign[i].when] && spelling_is_among(name, foreign[i].names))
            return foreign[i].advice;
    return NULL;
}

const char *spelling_foreign_method_advice(const char *name)
{
    static const struct {
        const char *names, *advice;
    } methods[] = {
        {" append push push_back ", "To put an item in a list, write add(list, item)."},
        {" pop shift splice remove ",
         "To take an item out, write del(list, item), or deli(list, 1) for the one at a place."},
        {" forEach ", "To walk through a list, write: for item in all(list) do ... end"},
        {" includes contains ", "To ask whether a list has an item, write: count(list, item) > 0"},
        {" items keys values ", "To walk through a table, write: for key, value in pairs(t) do"},
        {" toString ", "To turn a value into text, write tostr(x)."},
        {" randint random ", "For a whole number from 1 to 6, write: flr(rnd(6)) + 1"},
        {" round ", "To round to the nearest whole number, write flr(x + 0.5)."},
        {" time ", "For the seconds since the cart began, write time()."},
        {" sleep ", "There is no wait: count frames in _update, where 30 make a second. See 'kabe "
                    "help wait'."},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (spelling_is_among(name, methods[i].names))
            return methods[i].advice;
    return NULL;
}
