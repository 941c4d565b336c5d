/* The P8SCII control codes. */
#include "machine/print_job.h"

#include <assert.h>

/* Takes the next byte of the text, or gives 0 at its end. */
static int take_byte(PrintJob *job)
{
    return job->printer->next < job->size ? (uint8_t)job->text[job->printer->next++] : 0;
}

/* A parameter is a hexadecimal digit that goes on past f: g is 16. */
static int parameter_value(int byte)
{
    return byte >= 'a' ? byte - 'a' + 10 : max_int(hex_value(byte), 0);
}

static int take_parameter(PrintJob *job)
{
    return parameter_value(take_byte(job));
}

static int take_shift(PrintJob *job)
{
    return job->printer->next < job->size ? take_parameter(job) - 16 : 0;
}

static int take_hex(PrintJob *job, int digits)
{
    int value = 0;
    while (digits-- > 0)
        value = value << 4 | max_int(hex_value(take_byte(job)), 0);
    return value;
}

static void poke_text(PrintJob *job, unsigned address, size_t count)
{
    for (size_t i = 0; i < count && job->printer->next < job->size; i++)
        ram_poke(job->machine, address + i, take_byte(job));
    job->surface = surface_of(job->machine);
}

static void print_one_off(PrintJob *job, bool hex, bool unpadded)
{
    Glyph glyph = {.width = 8, .height = 8, .unpadded = unpadded};
    for (int row = 0; row < 8; row++)
        glyph.shape |= (uint64_t)(hex ? take_hex(job, 2) : take_byte(job)) << 8 * row;
    print_glyph(job, &glyph);
}

static void set_outline(PrintJob *job)
{
    TextStyle *style = &job->printer->style;
    int colour = take_byte(job);
    style->outline_colour = colour == '$' || colour == '!' ? -1 : parameter_value(colour);
    style->modes = colour == '!' ? style->modes | TEXT_HOLLOW : style->modes & ~TEXT_HOLLOW;
    style->outline = take_hex(job, 2);
}

static void clear_screen(PrintJob *job)
{
    draw_clear(job->machine, take_parameter(job));
    job->surface = surface_of(job->machine);
    job->printer->cursor = job->printer->home = (Pixel){0, 0};
    job->printer->line_height = 0;
}

/* Gives the modes that a command turns on, or turns off if a minus comes before it. */
static int modes_of(int command)
{
    switch (command) {
    case 'w': return TEXT_WIDE;
    case 't': return TEXT_TALL;
    case '=': return TEXT_STRIPED;
    case 'p': return TEXT_WIDE | TEXT_TALL | TEXT_DOTTED;
    case 'i': return TEXT_INVERTED;
    case 'b': return TEXT_PADDED;
    case '#': return TEXT_SOLID;
    case 'u': return TEXT_UNDERLINED;
    case '$': return TEXT_WRAPPED;
    default: return 0;
    }
}

static void turn_off(TextStyle *style, int command)
{
    style->modes &= ~modes_of(command);
    if (command == '=' || command == 'p')
        style->modes &= ~(TEXT_STRIPED | TEXT_DOTTED);
    if (command == 'o')
        style->outline = 0;
}

/* Obeys the command that follows \^. */
static void special_command(PrintJob *job)
{
    Printer *printer = job->printer;
    TextStyle *style = &printer->style;
    int command = take_byte(job);
    switch (command) {
    case '-': turn_off(style, take_byte(job)); break;
    case 'c': clear_screen(job); break;
    case 'd': printer->delay = take_parameter(job); break;
    case 'g': printer->cursor = printer->home; break;
    case 'h': printer->home = printer->cursor; break;
    case 'j':
        printer->cursor.x = take_parameter(job) * 4;
        printer->cursor.y = take_parameter(job) * 4;
        break;
    case 'o': set_outline(job); break;
    case 'r':
        printer->wrap_edge = take_parameter(job) * 4;
        style->modes |= TEXT_WRAPPED;
        break;
    case 's': style->tab = take_parameter(job); break;
    case 'x': style->width = take_parameter(job); break;
    case 'y': style->height = take_parameter(job); break;
    case '.':
    case ',': print_one_off(job, false, command == '.'); break;
    case ':':
    case ';': print_one_off(job, true, command == ':'); break;
    case '!':
        poke_text(job, take_hex(job, 4), SIZE_MAX);
        printer->ends_line = false;
        break;
    case '@': {
        unsigned address = take_hex(job, 4);
        poke_text(job, address, take_hex(job, 4));
        break;
    }
    default:
        if (command >= '1' && command <= '9')
            printer->wait = 1 << (command - '1');
        style->modes |= modes_of(command);
    }
}

static void set_repeats(PrintJob *job)
{
    job->printer->repeats = take_parameter(job);
    if (job->printer->repeats == 0)
        take_byte(job);
}

static void decorate(PrintJob *job)
{
    int place = take_parameter(job);
    job->printer->decorating = true;
    job->printer->decoration = (Pixel){place % 4 - 2 - job->printer->last_width, place / 4 - 8};
}

static void play_sound(PrintJob *job)
{
    Machine *machine = job->machine;
    size_t at = job->printer->next;
    job->printer->next += sound_play_code(&machine->sound, machine->ram,
                                          (const uint8_t *)job->text + at, job->size - at);
}

void print_control_code(PrintJob *job, int code)
{
    Printer *printer = job->printer;
    assert(code >= 0 && code < FIRST_PRINTABLE);
    switch (code) {
    case 0:
        printer->next = job->size;
        printer->ends_line = false;
        break;
    case 1: set_repeats(job); break;
    case 2:
        printer->style.background = take_parameter(job);
        printer->style.modes |= TEXT_SOLID;
        break;
    case 3: printer->cursor.x += take_shift(job); break;
    case 4: printer->cursor.y += take_shift(job); break;
    case 5:
        printer->cursor.x += take_shift(job);
        printer->cursor.y += take_shift(job);
        break;
    case 6: special_command(job); break;
    case '\a': play_sound(job); break;
    case '\b': printer->cursor.x -= printer->last_width; break;
    case '\t': print_tab(job); break;
    case '\n': print_newline(job); break;
    case '\v': decorate(job); break;
    case '\f': job->machine->ram[REG_PEN] = (uint8_t)take_parameter(job); break;
    case '\r': printer->cursor.x = printer->home.x; break;
    case 14: printer->style.modes |= TEXT_CUSTOM_FONT; break;
    default: printer->style.modes &= ~TEXT_CUSTOM_FONT;
    }
}
