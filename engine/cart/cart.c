#include "cart/cart.h"

#include <string.h>

void cart_blank_rom(uint8_t rom[ROM_SIZE])
{
    enum { SPEED = 65, SILENT = 0x40 };
    memset(rom, 0, ROM_SIZE);
    for (int i = 0; i < 64; i++) {
        rom[MEM_SFX + i * SFX_SIZE + SPEED] = i ? 16 : 1;
        for (int channel = 0; channel < 4; channel++)
            rom[MEM_MUSIC + i * 4 + channel] = SILENT + channel + 1;
    }
}

void cart_init(Cart *cart)
{
    *cart = (Cart){.version = CART_VERSION};
    cart_blank_rom(cart->rom);
}

void cart_free(Cart *cart)
{
    source_free(&cart->code);
    buffer_free(&cart->other_sections);
    buffer_free(&cart->png_texts);
    buffer_free(&cart->objects);
}
