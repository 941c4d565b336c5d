#include "lang/services/lua_docs.h"

#include <string.h>

#include "lang/diagnose/spelling.h"

const LanguageTopic language_topics[] = {
    {"variables", " variable = += -= nil assign assignment set ",
     "A variable is a name for a value. One = gives it a value, and += and -= change a number that "
     "it has. A name that was never given a value holds nil, which means nothing. Set a game's "
     "variables at the top of the file or in _init: a line in _update runs again in every frame.",
     "score = 0\n"
     "score += 10\n"
     "name = \"ada\"\n"
     "assert(score == 10 and name == \"ada\")\n"},
    {"local", " global globals locals scope ",
     "A local variable is seen only by the lines after it, up to the end of its block. Any other "
     "name is global, and is seen everywhere. A local in a function is made afresh in each call, "
     "and hides a global of the same name.",
     "score = 1\n"
     "function double()\n"
     "  local twice = score * 2\n"
     "  return twice\n"
     "end\n"
     "assert(double() == 2 and score == 1)\n"},
    {"numbers", " number maths arithmetic operators + - * / % ^ \\ ",
     "Numbers have a point, as in 1.5. The signs are + - * / as usual, % for what is left of a "
     "division, \\ to divide and round down, and ^ for a power. In a .p8 cart, numbers run from "
     "-32768 to just under 32768.",
     "assert(7 / 2 == 3.5)\n"
     "assert(7 \\ 2 == 3)\n"
     "assert(7 % 2 == 1)\n"
     "assert(2 ^ 3 == 8)\n"},
    {"strings", " string text .. quotes join ",
     "Text goes between quotes. Two dots join texts and numbers, # gives the length, and \\n "
     "starts a new line.",
     "score = 5\n"
     "label = \"score: \" .. score\n"
     "assert(#label == 8)\n"
     "print(label, 2, 2, 7)\n"},
    {"if", " then else elseif condition conditions ",
     "Runs some lines only when a condition holds. Each elseif is tried if all before it failed, "
     "and else runs if none held. One end closes it all.",
     "lives = 1\n"
     "if lives == 0 then\n"
     "  mood = \"over\"\n"
     "elseif lives == 1 then\n"
     "  mood = \"careful\"\n"
     "else\n"
     "  mood = \"bold\"\n"
     "end\n"
     "assert(mood == \"careful\")\n"},
    {"comparisons", " compare == ~= != < > <= >= true false boolean booleans ",
     "== asks whether two values are equal, and ~= or != whether they differ. < > <= >= compare "
     "numbers. Each gives true or false. Only false and nil count as false: 0 and empty text count "
     "as true.",
     "x = 5\n"
     "assert(x == 5 and x ~= 6 and x >= 5)\n"
     "is_far = x > 100\n"
     "assert(is_far == false)\n"},
    {"and", " or not logic ",
     "a and b holds if both do, a or b if either does, and not a if a does not. Write each "
     "comparison in full: x == 1 or x == 2.",
     "x, paused = 5, false\n"
     "assert(x > 0 and x < 10)\n"
     "assert(x == 1 or x == 5)\n"
     "assert(not paused)\n"},
    {"for", " in loop loops ",
     "Repeats some lines. One kind counts from a first number to a last, both included, by 1 or by "
     "a third number. The other walks through a table: all() gives a list's items, and pairs() "
     "each key with its value.",
     "total = 0\n"
     "for i = 1, 4 do total += i end\n"
     "for i = 10, 0, -5 do total += i end\n"
     "for n in all({100, 200}) do total += n end\n"
     "assert(total == 325)\n"},
    {"while", "",
     "Repeats some lines for as long as a condition holds. The whole loop runs within one frame, "
     "so it cannot wait for a button or show movement: _update is already called again and again.",
     "n = 1\n"
     "while n < 100 do\n"
     "  n *= 2\n"
     "end\n"
     "assert(n == 128)\n"},
    {"repeat", " until ",
     "Runs some lines, and then again until a condition holds. To repeat a number of times, use "
     "for.",
     "repeat\n"
     "  roll = flr(rnd(6)) + 1\n"
     "until roll ~= 6\n"
     "assert(roll < 6)\n"},
    {"break", " goto continue ",
     "break leaves the innermost loop at once. goto jumps to a label, which is how a loop skips to "
     "its next turn.",
     "total = 0\n"
     "for i = 1, 10 do\n"
     "  if i == 2 then goto skip end\n"
     "  if i == 4 then break end\n"
     "  total += i\n"
     "  ::skip::\n"
     "end\n"
     "assert(total == 4)\n"},
    {"functions", " function return call parameters arguments ... ",
     "A function gives a name to some lines. Nothing in it runs until it is called, with brackets. "
     "Its parameters take the values in those brackets, and return hands a value back.",
     "function area(width, height)\n"
     "  return width * height\n"
     "end\n"
     "assert(area(3, 4) == 12)\n"},
    {"end", " do block blocks ",
     "end closes the lines that belong to an if, a for, a while, a function or a do. Each of those "
     "needs its own. Indent the lines between, and a missing end is easy to see.",
     "function count_big(list)\n"
     "  local found = 0\n"
     "  for n in all(list) do\n"
     "    if n > 9 then\n"
     "      found += 1\n"
     "    end\n"
     "  end\n"
     "  return found\n"
     "end\n"
     "assert(count_big({5, 50}) == 1)\n"},
    {"tables", " table field fields object objects dictionary {} ",
     "A table keeps several values together, each under a name. A dot picks one. Two variables "
     "that are given the same table share it.",
     "player = {x = 60, y = 100}\n"
     "player.x += 1\n"
     "player.lives = 3\n"
     "assert(player.x == 61 and player[\"lives\"] == 3)\n"},
    {"lists", " list array arrays index # [] ",
     "A list is a table whose items are numbered from 1. Square brackets pick one, # counts them, "
     "add() puts one at the end and del() takes one out.",
     "names = {\"ant\", \"bee\"}\n"
     "add(names, \"cat\")\n"
     "assert(names[1] == \"ant\" and #names == 3)\n"
     "for name in all(names) do print(name) end\n"},
    {"methods", " method self class classes : ",
     "A function that is written and called with a colon gets its table as self.",
     "ball = {x = 0}\n"
     "function ball:move(step)\n"
     "  self.x += step\n"
     "end\n"
     "ball:move(2)\n"
     "assert(ball.x == 2)\n"},
    {"comments", " comment -- ",
     "Two minus signs start a note for people, which lasts to the end of the line. A longer one "
     "goes between --[[ and ]].",
     "speed = 2 -- pixels in each frame\n"
     "--[[ speed = 9\n"
     "was too fast ]]\n"
     "assert(speed == 2)\n"},
    {"frames", " frame wait sleep delay timer timers ",
     "Kabe calls _update and then _draw 30 times a second, and shows the picture after each _draw. "
     "Nothing waits: to do something later, count the frames.",
     "timer = 0\n"
     "function _update()\n"
     "  timer += 1\n"
     "end\n"
     "function _draw()\n"
     "  cls()\n"
     "  if timer > 30 then print(\"one second\") end\n"
     "end\n"},
    {0}};

const LanguageTopic *language_topic_for(const char *word)
{
    for (const LanguageTopic *topic = language_topics; topic->name; topic++)
        if (strcmp(topic->name, word) == 0 || spelling_is_among(word, topic->words))
            return topic;
    return NULL;
}
