-- Lesson 14: there is nothing to write here. Enjoy the fireworks!

sparks = {}

function burst(x, y, colour)
  for i = 1, 30 do
    add(sparks, {x = x, y = y, dx = rnd(3) - 1.5, dy = rnd(3) - 2, colour = colour})
  end
end

function _update()
  if #sparks < 50 then burst(20 + rnd(88), 16 + rnd(40), 8 + rnd(7)) end
  for spark in all(sparks) do
    spark.dy = spark.dy + 0.06
    spark.x = spark.x + spark.dx
    spark.y = spark.y + spark.dy
    if spark.y > 100 then del(sparks, spark) end
  end
end

function _draw()
  cls(1)
  for spark in all(sparks) do circfill(spark.x, spark.y, 1, spark.colour) end
  rectfill(0, 100, 127, 127, 3)
  spr(1, 52, 92)
  spr(6, 68, 92)
  print("show the world!", 34, 112, 7)
end
