# Writes the Japanese and Korean glyphs of a BDF font as the WideFont `name`, whose squares have
# `side` pixels. engine/base/wide_font.h describes the result.

BEGIN {
    for (i = 0; i < 16; i++)
        digits[sprintf("%X", i)] = int(i / 8) int(i / 4) % 2 int(i / 2) % 2 i % 2
    blank = "0000000000000000"
    print "#include \"base/wide_font.h\"\nstatic const char glyphs[] ="
}

function bits_of(hex,    i, bits) {
    for (i = 1; i <= length(hex); i++)
        bits = bits digits[substr(hex, i, 1)]
    return bits
}

function write_glyph(    row, i, bits, text) {
    for (row = 0; row < side; row++)
        bits = bits (row in rows ? rows[row] : substr(blank, 1, side))
    bits = bits blank
    text = sprintf("\\%o\\%o", code / 256, code % 256)
    for (i = 1; i <= side * side; i += 8)
        text = text "\\" octal[substr(bits, i, 8)]
    print "\"" text "\""
    count++
}

NR == 1 { for (i = 0; i < 256; i++) octal[bits_of(sprintf("%02X", i))] = sprintf("%o", i) }
$1 == "ENCODING" { code = $2; wanted = code > 12288 && code < 55296 } # U+3001 to the last Hangul
!wanted { next }
$1 == "BBX" { left = $4 < 0 ? 0 : $4; row = side - $3 - $5 }
$1 == "ENDCHAR" { write_glyph(); in_bitmap = 0 }
in_bitmap { rows[row++] = substr(substr(blank, 1, left) bits_of($1) blank, 1, side) }
$1 == "BITMAP" { in_bitmap = 1; split("", rows) }
END { print ";\nconst WideFont " name " = {" side ", " count ", (const uint8_t *)glyphs};" }
