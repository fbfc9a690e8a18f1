local check = require("check")

check.test("an image keeps its pixels", function()
  local image = se.image.new(3, 2)
  image:set(2, 1.9, 0xFF0000)
  check.equal({ image:get(2, 1), image:crop(1, 1, 2, 1):get(1, 0), image:size() }, { 0xFF0000, 0xFF0000, 3, 2 })
  check.equal(select(4, se.channels(image:get(0, 0))), 0)
  check.fails("pixel 3, 0 is outside the 3 x 2 image", image.set, image, 3, 0, 0)
  check.fails("it must be from 1 to 16384", se.image.new, 16385, 1)
end)

check.test("nil is an empty voxel, and black is not", function()
  local stack = se.stack.new(2, 3, 40)
  stack:set(1, 2, 39, 0x000000)
  check.equal({ stack:get(1, 2, 39), stack:get(0, 0, 0), stack:get(-1, 0, 0) }, { 0 })
  check.equal({ stack:bounds() }, { 1, 2, 39, 1, 1, 1 })
  stack:set(1, 2, 39, nil)
  check.equal({ stack:count(), stack:bounds() }, { 0 })
end)

check.test("a clone and a tile are copies", function()
  local stack = check.box(2, 2, 2, 0x112233)
  local clone, tile = stack:clone(), se.tile.new({ name = "a", stack = stack })
  stack:fill(0, 0, 0, 9, 9, 9, nil)
  tile:stack():set(0, 0, 0, nil)
  check.equal({ stack:count(), clone:count(), tile:stack():count() }, { 0, 8, 8 })
end)

check.test("a blit mirrors, turns clockwise, and may copy a stack onto itself", function()
  local bar, target = se.stack.new(3, 1, 1), se.stack.new(4, 4, 1)
  bar:set(0, 0, 0, 1)
  target:blit(bar, 1, 0, 0, 1)
  target:blit(bar, 2, 0, 0, 1, true)
  target:blit(target, 0, 1, 0)
  check.equal({ target:get(1, 0, 0), target:get(2, 2, 0), target:get(2, 3, 0), target:count() }, { 1, 1, 1, 4 })
  check.equal({ target:trimmed():size() }, { 2, 4, 1 })
end)

check.test("a tile is painted from rectangles of a texture", function()
  local texture = se.image.new(4, 2)
  texture:set(0, 0, 0xFF0000)
  texture:set(1, 0, 0x00FF00)
  texture:set(3, 1, 0x0000FF)
  local stack = se.tile
    .new({
      texture = texture,
      slices = {
        { src = { 0, 0, 2, 1 }, dst = { 2, 0, 8, 4 }, count = 2 },
        { src = { x = 3, y = 1, w = 1, h = 1 }, dst = { 0, 0, 1, 1 } },
        { src = { 3, 1, 1, 1 }, z = 9 },
      },
    })
    :stack()
  check.equal({ stack:get(5, 3, 1), stack:get(6, 0, 0), stack:get(0, 0, 2) }, { 0xFF0000, 0x00FF00, 0x0000FF })
  check.equal({ stack:count(), stack:size() }, { 66, 10, 4, 10 })
  check.fails("slices[1]: src: the rectangle {3, 0, 2, 1} is not inside", se.tile.new, {
    texture = texture,
    slices = { { src = { 3, 0, 2, 1 } } },
  })
end)

check.test("a freed handle is an error", function()
  local image, stack = se.image.new(1, 1), check.box(1, 1, 1)
  image:free()
  stack:free()
  check.fails("image:size: image was freed", image.size, image)
  check.fails("stack was freed", se.tile.new, { stack = stack })
end)

check.test("an option table refuses a key that it does not know", function()
  check.fails('did you mean "slices"?', se.stack.load, "a.png", { slics = 2 })
end)
