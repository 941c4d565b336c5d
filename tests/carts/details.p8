pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- small promises of pico-8's manual and version history

function row(y,count)
 local got=""
 for x=0,count-1 do got..=pget(x,y) end
 return got
end

-- numbers within 0.0001 of a whole one are written as that
assert(tostr(3.0001)=="3" and tostr(0x3.0007)=="3.0001")
assert(tostr(0x3.fffa)=="4" and tostr(0x3.fff9)=="3.9999")
assert(-0x3.fffb.."" =="-4" and tostr(-0x3.fff9)=="-3.9999")

-- the full block is a fill pattern like the other glyphs
fillp(█) assert(fillp()==.5)

-- lists
local list={1,2}
assert(select("#",add(list))==0 and #list==2)
assert(deli(list,nil)==nil and #list==2 and deli(list)==2)
assert(add(list,5,nil)==5 and list[2]==5)

-- sound
assert(sfx(3,1)==1 and sfx(4)==0 and sfx(5)==2)
assert(sfx(-1)==-1 and stat(111)==stat(109))

-- the tile outside the map
sset(16,0,5) sset(17,0,6) fset(2,1) poke(0x5f5a,2)
cls() map(128,0,0,0,1,1) tline(0,1,1,1,0,64) assert(row(0,2)..row(1,2)=="0000")
poke(0x5f36,0x10)
cls() map(127,0,0,0,2,1) assert(row(0,10)=="0000000056")
cls() map(-9,-9,0,0,16,16) assert(row(8,10)=="5600000056")
cls() map(-1,0,0,0,1,1,2) assert(row(0,2)=="00")
cls() tline(0,0,9,0,127,0) assert(row(0,10)=="0000000056")
poke(0x5f57,4)
cls() map(3,0,0,0,2,1) assert(row(0,10)=="0000000056")
reset()

-- a map at 0x3000 is a map at 0x1000
poke(0x5f56,0x30) mset(1,0,8) mset(1,32,9)
assert(@0x1001==8 and @0x2001==9)
reset()

-- striped and dotted text
function rows(text) cls() print(text,0,0,7) return row(0,6)..row(1,6) end
assert(rows"\^w\^t\^=t"=="777777000000")
assert(rows"\^pt"=="707070000000")
assert(rows"\^w\^=t"=="707070007000")
assert(rows"\^t\^=t"=="777000000000")
assert(rows"\^p\^-=t"=="777777777777")
poke(0x5f58,0x4d) assert(rows"t"=="707070000000")
reset()

-- an inverted circle without a radius leaves nothing out
poke(0x5f34,2) cls() circfill(0,0,-1,0x1807) assert(row(0,2)=="77")

assert(atan2(1,0x8000)==.75 and 5%0==0 and 1<<-1==.5 and 1>>>32==0)
assert(tonum"-0x9000"==0x7000 and select("#",tonum"12ab")==0)
assert(("abc")[4]==nil and sub("abc",2,nil)=="bc" and select("#",ord("a",1,0))==0)
assert(#dir()==#ls())
