-- Stores a score and a map cell, and says what it finds stored.
function _init()
  printh("found " .. tostr(cartdata("released_keeper")))
  printh("score " .. dget(0) .. " " .. dget(63) .. " cell " .. mget(3, 4) .. " pixel " .. sget(34, 2))
end

function _update()
  if btnp(4) then
    dset(0, dget(0) + 120.5)
    dset(63, -7)
    mset(3, 4, mget(3, 4) + 9)
    cstore(0x2000, 0x2000, 0x1000)
    printh("stored " .. dget(0) .. " roll " .. flr(rnd(1000)))
  end
end

function _draw()
  cls(1)
  print(dget(0), 4, 4, 7)
end
