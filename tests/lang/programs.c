#include "programs.h"

#include <string.h>

/* A rule is a list of choices, separated by `. In a choice, $X stands for rule X. A choice that
 * starts with "name=>" needs that metamethod, or with "p8=>" or "lua=>" that dialect. The choices
 * before the first empty one are the simple ones, which end the recursion. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const rules[128] = {
    /* A constant. */
    ['K'] =
        "0`1`2`3`4`7`10`0.5`1.25`0.1`0.9`100`181`255`1000`20000`32767`(-1)`(-3)`(-0.75)`(-32768)",
    /* A variable or field that holds a number. */
    ['V'] = "a`a`b`c`d`g`g`h`u`v`p`r.x`r.y`l[1]``r.inner.x`pick(r).x`l[flr(note(1))]`keys=>r.inner["
            "turn()]`"
            "index=>o.z`index=>o[flr($N)]",
    /* A number. */
    ['N'] =
        "$K`$K`a`a`a`b`c`d`g`h`u`v`p`q`k`i`fixed`r.x`#l`#s`bump()`bump()`poke_all()`index=>o.z``"
        "$D*$D+$D*$D`$D*$D- $D*$D+$D`$D- $D*$D`$D*$D+$D*$D- $D*$D`c*c+d*d`"
        "$V`($N+$N)`($N+$N)`($N- $N)`($N*$N)`($N*$N)`($N/$N)`$N*$N+$N*$N`$N+$N- $N`(- $N)`"
        "p8=>($N$P$N)`p8=>($N$P$N)`p8=>($N$P$K)`p8=>(a$P$W)`(a*$W)`(a+$W)`(a/$W)`($N^2)`"
        "p8=>(~$N)`p8=>@0x4300`lua=>($N\\2)`lua=>($N%3)`lua=>(flr(mid($N,-9,9))&3)`"
        "$F($N)`$F($N)`$G($N,$N)`$G($N,$N)`$G(a,$W)`mid($N,$N,$N)`flr($N/$N)`rnd($N)`"
        "($B and $N or $N)`($N and $N)`(nil or $N)`note($N)`bump($N)`half($N)`twice($N,$N)`"
        "r:scale($N)`pick(r):scale($N)`(function(x) $T return $N end)($N)`(sin(k)*$N+sin(k))`"
        "select('#',$N,two())`({$N,$N,x=$N})[2]`({[flr($N)%2+5]=$N,$N})[1]`count(l,$N)`#($S)`"
        "('3'*$N)`($N+'0.5')`len=>#o`len=>flr(#o)`call=>o($N)`index=>o:scale($N)`index=>o.z`"
        "add=>(o+$N)`add=>($N+o)`add=>(o+w)`sub=>(o- $N)`unm=>(-o)`mul=>(o*$N)`mul=>($N*w)`"
        "div=>(o/$N)`div=>flr(o/2)`idiv=>(o\\$N)`mod=>(o%$N)`pow=>(o^2)`and=>(o&$N)`or=>($N|o)`"
        "shl=>(o<<1)`shr=>(o>>2)`not=>(~o)`sub=>(o/"
        "1)`rare=>$A`add=>#type(o+w)`mul=>#type(w*$N)`mul=>(w*$N*$N+$N)`rare=>($A*$W)`rare=>($A|$"
        "W)",
    /* A factor, often so large that a double cannot hold the product. */
    ['D'] = "c`d`k`g`r.x`r.y`l[1]`(c+d)`(d+30000.123)`(c-29999.877)`'0.3'",
    /* A test that says something about the locals c and d. */
    ['H'] = "c<$K`c>$K`c<=$K`c>=$K`$K<d`c<d`c+d<$K`c- d>=$K`c*c+d*d<$K`c+1>$K`c``not($H)`"
            "($H and $H)`($H or $H)",
    /* A statement that shows or changes c and d, and the same among branches and loops. */
    ['I'] = "show(c+32767,c-32767,c*d,c*0.3);`show(c+32760,d-32760);`c=$K;`d=$K;`c+=$K;`d*=c;`"
            "c,d=d,c+$K;`c,d,c=$K,c,$K;`c=r.y*$K;",
    ['U'] = "$I``$U $U`if $H then $U end `if $H then $U elseif $H then $U else $U end `"
            "while $H do fuel-=1 if (fuel<0) break\n$U end `for i=1,3 do $U end `"
            "repeat $U fuel-=1 until fuel<0 or $H;`for i=1,2 do if ($H) break\n$U end `"
            "do if ($H) goto over\n$I ::over:: end `"
            "do ::back:: $I $I fuel-=1 if (fuel>0) goto back\nend `"
            "do local c,d=d,c $U end `do local c,x=$K,d+1 $U show(x) end ",
    /* A number whose evaluation changes variables. */
    ['W'] = "bump()`poke_all()`index=>o.z`len=>#o``bump($N)`(bump()+$N)`add=>(o+1)`mul=>(2*o)",
    /* Pieces of chains that are long enough to be written flat. */
    ['Q'] = "$Z$Z$Z$Z$Z$Z$Z$Z$Z$Z",
    ['Z'] = "*0.9`/0.75`*a`/g`*bump()`*'1.5'`p8=>%100`mul=>*o",
    ['J'] = "..a..''..bump()..s..(1)..g..''..c..''..'-'",
    ['P'] = "\\`%`&`|`^^`<<`>>`>>>`<<>`>><`^`/`*",
    ['F'] = "flr`flr`ceil`abs`abs`sgn`sin`cos`sqrt`bnot",
    ['G'] = "min`max`min`max`band`bor`bxor`shl`shr`lshr`atan2",
    /* A statement with a long chain. */
    ['R'] = "c=(a$Q$Q$Q$Q$Q);`show($B and $N$Q$Q$Q$Q$Q+$N);`show(''$J$J$J$J$J$J$J$J$J);",
    /* A value that may be of the wrong type. */
    ['A'] = "nil`unset`false`'x'`'2'`r`o`l`late``$N`$S`$B`(function() end)()",
    /* A condition. */
    ['B'] = "true`false`a<b`g>0`c==d``$N<$N`$N>=$N`$N==$N`$N!=$N`a<$W`a>$W`a==$W`($B and $B)`"
            "($B or $B)`not($B)`$N<$N and $N>$N`lt=>o<w`lt=>$N<o`le=>o<=w`eq=>o==w`eq=>o~=w",
    /* A string. */
    ['S'] = "'ab'`s`'12'``($N)..$S`$S..($N)..$S`a..$W`tostr($N)`sub($S,$N)`concat=>(o..$S)..''`"
            "concat=>($S..($N)..o)..''`tostring=>tostr(o)`tostring=>sub(o,1,2)",
    /* Something to loop over. */
    ['L'] = "l`l`l`{$K,$K}`{}`{1,nil,3}`r.list`o`heir`heir`p8=>unset`rare=>$A``{$N,$N}`pick(l)`$B "
            "and l or {}",
    /* The body of a loop. */
    ['Y'] = "fuel-=1 if (fuel<0) break\n$T $T`fuel-=1 if fuel<0 then break end $T $E",
    /* A change to a list that is being walked. */
    ['E'] =
        "del(l,e)`add(l,$K)`deli(l,2)`l[2]=nil`l[3]=5`index=>setmetatable(l,getmetatable(heir))",
    ['C'] = "+=`-=`*=`/=`+=`*=`p8=>$P=",
    /* A statement. */
    ['T'] =
        "show($N);`$V=$N;`$V$C$N;``$R`show($N,$N,$N);`show($B,$N);`show($S,$N);`show($N,$B,$N);`"
        "$V=$N;`$V=$N;`c=$N;`a=$N;`$V$C$N;`$V$C$N;`a$C$W;`$V,$V=$N,$N;`c,d=two();`s..=$K;`s=sub($S,"
        "1,9);`"
        "$U`$U $U`$U show(c+32767,d*c);`r.x=renew();`r[renew()]=$N;`show(r[renew()]);`"
        "local c=$N;`local c,d=$N,$N;`local k=$N;`local x,y=$N,$N show(x,y);`late=$N;`"
        "keys=>r[$S]=$N;`r[flr($N)%3+1]=$N;`poke(0x4300,$N);`pset($N,$N,$N) "
        "show(pget(0,0));`?$N,0,0\n`"
        "if $B then $T end `if $B then $T else $T end `if $B then $T elseif $B then $T end `"
        "if ($B) show($N)\n`if (a)<$K show($N)\n`do $T $T end `"
        "for i=1,3 do $Y end `for i=$N,$N do $Y end `for i=$K,$K,$K do $Y end `for i=#l,1,-1 do $Y "
        "end `"
        "for i=$N,$N,$N do $Y end `for i=0,2 do i$C$K show(i) end `while $B do $Y end `"
        "repeat local c=$N $Y until $B;`for i=1,2 do if ($B) goto skip\ndo $T end ::skip:: end `"
        "for e in all($L) do show(e) $Y end `for e in all($L) do $Y show(e) end `"
        "for j,e in pairs($L) do show(j,e) $Y end `for j,e in pairs(l) do c=j end `"
        "for j,e in ipairs($L) do show(j,e) $Y end `foreach($L,function(e) show(e,$N) end);`"
        "local half=function(x) local c=x*$K return $N+c end show(half($N),half($K));`"
        "local twice=function(p,q) if ($B) return p\n$T return $N end show(twice($N,$N));`"
        "local later=function() $T end $T later();`"
        "local function count_up(x) if x<3 then return count_up(x+1.5) end return x*$K end "
        "show(count_up(0));`"
        "env=>do local _ENV=setmetatable({},{__index=_ENV}) $T $T end `"
        "env=>do local all=_ENV local _ENV=setmetatable({},{__index=function(_,name) "
        "all.effect() return all[name] end}) show(g^2,h*g+$K,g*g,$V*g) end ",
    /* A part of the program. */
    ['X'] =
        "local a,b,c,d,k,s,l=$K,$K,$K,$K,$K,'s',{$K,$K,$K} fuel=8 g,h,u,v,r=$K,$K,$K,$K,record()\n"
        "local function bump(x) a=a+1.5 b=-b return x or $K end hook=bump\n"
        "$T\n$T\n$T\nshow(a,b,c,d,g,h,u,v,s,r.x,r.y,r.inner.x,unpack(l,1,4))\n",
    /* Ways to give `meta` the function `f` under a name that is not in the text. */
    ['M'] = "meta['_'..'_'..name]=f`meta[chr(95,95)..name]=f`rawset(meta,sub('a_',2)..'_'..name,f)`"
            "local r={key=split('_,',',')[1]} meta[r.key..r.key..name]=f`"
            "for key,e in pairs{[chr(95)..chr(95)..name]=f} do meta[key]=e end",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static const char prelude[] =
    "local u,v,p,q,i=1,2,3,4,5 g,h,fixed,fuel,hook=1,2,3,0,max\n"
    "function text(x) return type(x)=='number' and tostr(x,1)..(x==tonum(tostr(x,1)) and '' or '~')"
    " or type(x)=='string' and x or type(x)=='boolean' and tostr(x) or type(x) end\n"
    "function show(...) local line='' for j=1,select('#',...) do"
    " line=line..text((select(j,...)))..' ' end printh(line) end\n"
    "function effect() g+=1 u*=-1 hook() printh('effect') end\n"
    "function poke_all() effect() h-=0.25 v+=2 r.x+=1 poke(0x4300,g) return 3 end\n"
    "function note(x) show(x) return x end function two() effect() return 2,0.5 end\n"
    "function pick(x) effect() return x end function turn() r.inner={x=9} return 'x' end\n"
    "function renew() old=r r=record() r[1]=old.x+1 return 1 end\n"
    "function half(x) return x/2 end local function twice(x,y) return x+x- y end\n"
    "function scale(self,x) effect() return x*2 end\n"
    "function record() return {x=1,y=-2.5,inner={x=3},list={4,5},scale=scale} end r=record()\n"
    "function try(f) printh(coresume(cocreate(f)) and 'done' or 'failed') end\n"
    "meta,o,w,heir={},{},{},{}\n";

/* The first is __index, which many choices need. Each body has the parameters x and y. */
static const char *const events[][2] = {
    {"index", "if (y=='scale') return scale\nif (type(y)=='string' or y<3 or y>50) return 2.5\n"},
    {"newindex", "show(y)"},
    {"add", "return 30000"},
    {"sub", "return -0.5"},
    {"unm", "return 7"},
    {"mul", "return 1.5"},
    {"div", "return -2.5"},
    {"idiv", "return 6"},
    {"mod", "return -9"},
    {"pow", "return -4"},
    {"and", "return 0.25"},
    {"or", "return 11"},
    {"shl", "return 12.5"},
    {"shr", "return 13"},
    {"not", "return 14"},
    {"len", "return 2.5"},
    {"call", "return y"},
    {"lt", "return g>2"},
    {"le", "return u>0"},
    {"eq", "return u<0"},
    {"concat", "return 15"},
    {"tostring", "return 'text'"},
    {"pairs", "return next,{8,9}"},
};

typedef struct {
    Dice dice;
    Buffer features; /* the words before "=>" that this program may use, each between spaces */
    Buffer text;
} Generator;

/* Returns the choice without its condition, or NULL if it may not be used. */
static const char *usable_part(Generator *generator, const char *choice)
{
    size_t size = strspn(choice, "abcdefghijklmnopqrstuvwxyz8");
    if (choice[size] != '=' || choice[size + 1] != '>')
        return *choice == '`' ? NULL : choice;
    char word[16] = " ";
    memcpy(word + 1, choice, size);
    word[size + 1] = ' ';
    /* Now and then a table is used without its metamethod, which must fail in every version. */
    bool is_forced =
        !strstr(" p8 lua env keys index ", word) && dice_between(&generator->dice, 0, 15) == 0;
    return is_forced || strstr(generator->features.data, word) ? choice + size + 2 : NULL;
}

static const char *choose(Generator *generator, const char *rule, bool is_simple)
{
    const char *choices[128] = {rule}, *simple_end = strstr(rule, "``");
    int count = 1;
    for (const char *at = rule; (at = strchr(at, '`')) && !(is_simple && at == simple_end); at++)
        choices[count++] = at + 1;
    for (;;) {
        const char *choice = choices[dice_between(&generator->dice, 0, count - 1)];
        if ((choice = usable_part(generator, choice)))
            return choice;
    }
}

static void expand(Generator *generator, const char *text, int depth)
{
    for (; *text && *text != '`'; text++) {
        if (*text != '$') {
            buffer_put(&generator->text, *text);
            continue;
        }
        const char *choice = choose(generator, rules[(int)*++text], depth <= 0);
        expand(generator, choice, depth - 1);
    }
}

/* A program has no metatables, or some metamethods by their names, or some by names it builds. */
static void put_metatable(Generator *generator)
{
    Buffer *text = &generator->text;
    int kind = dice_between(&generator->dice, 0, 3), share = dice_between(&generator->dice, 1, 8);
    bool is_built = kind == 3;
    if (kind == 0)
        return;
    if (is_built)
        expand(generator, "function define(name,f) $M end\n", 1);
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (dice_between(&generator->dice, 0, 9) >= (i == 0 ? 5 : share))
            continue;
        /* In Debian's Lua 5.4.4, Lua's own .. goes wrong if __concat makes the stack grow. */
        if (strcmp(events[i][0], "concat") == 0 && strstr(generator->features.data, " lua "))
            continue;
        buffer_printf(&generator->features, "%s ", events[i][0]);
        buffer_printf(text, is_built ? "define('%s'," : "meta.__%s=(", events[i][0]);
        buffer_printf(text,
                      "function(x,y) effect() if (rawequal(x,w) and g>3) return g>9 and o or u>0 "
                      "and '2' or nil\n%s end)\n",
                      events[i][1]);
    }
    buffer_puts(text, "setmetatable(o,meta) setmetatable(w,meta) setmetatable(heir,meta)\n");
    if (strstr(generator->features.data, " index ") && dice_between(&generator->dice, 0, 1))
        buffer_puts(text, is_built
                              ? "meta={} define('index',{7,8,9,10}) heir=setmetatable({},meta)\n"
                              : "heir=setmetatable({},{__index={7,8,9,10}})\n");
    if (dice_between(&generator->dice, 0, 3) == 0)
        buffer_puts(&generator->features, "env ");
}

Buffer program_generate(Dialect dialect, uint64_t seed)
{
    Generator generator = {.dice = {seed}};
    buffer_puts(&generator.features, dialect == DIALECT_PICO8 ? " p8 " : " lua ");
    buffer_puts(&generator.text, prelude);
    put_metatable(&generator);
    /* A key that may be any string makes the compiler allow for every metamethod. */
    if (dice_between(&generator.dice, 0, 3) == 0)
        buffer_puts(&generator.features, "keys ");
    for (int i = 0; i < PROGRAM_PARTS; i++) {
        buffer_printf(&generator.text, "function part%d(p,q)\n", i);
        expand(&generator, "$Xend\n", dice_between(&generator.dice, 2, 5));
        buffer_printf(&generator.text, "try(function() part%d", i);
        expand(&generator, "($K,$K) end)\n", 1);
    }
    /* The last part is at the top level, of whose locals the window assumes nothing. */
    expand(&generator, "-- top level\n$X", 4);
    buffer_free(&generator.features);
    return generator.text;
}
