local check = require("check")

check.test("a world gives back the very tile, with its props, when nothing else holds it", function()
  local world = se.world.new(2, 3, 4, { cell = 16 })
  world:set("we_wall", 2, 3, 1, se.tile.new({ name = "w", stack = check.box(1, 1, 1), props = { hp = 3 } }), -1, true)
  collectgarbage()
  local tile, turns, mirror = world:get("we_wall", 2, 3, 1)
  check.equal({ tile:name(), tile:props(), turns, mirror }, { "w", { hp = 3 }, 3, true })
  assert(rawequal(tile, (world:get("we_wall", 2, 3, 1))))
  check.equal({ world:get("floor", -1, 0, 0), world:cell_size() }, { nil, 16, 32 })
end)

check.test("a tile that is taken out, and a world that nothing holds, are collected", function()
  local world, seen = se.world.new(1, 1, 1), setmetatable({}, { __mode = "k" })
  do
    local tile, other = se.tile.new({ stack = check.box(1, 1, 1) }), se.world.new(1, 1, 1)
    other:set("floor", 0, 0, 0, se.tile.new({ stack = check.box(1, 1, 1), props = { world = other } }))
    seen[tile], seen[other:add_object(check.box(1, 1, 1), 0, 0, 0)] = true, true
    world:set("floor", 0, 0, 0, tile)
    world:set("floor", 0, 0, 0, nil)
  end
  for _ = 1, 4 do
    collectgarbage()
  end
  check.equal(next(seen), nil)
end)

check.test("mistakes name the function, the argument, the value and the remedy", function()
  local world, tile = se.world.new(2, 2, 1), se.tile.new({ name = "big", stack = check.box(25, 1, 1) })
  check.fails('world:set: grid "wall" is not one of floor, prop, we_wall, ns_wall, corner', world.set, world, "wall")
  check.fails('tile "big" is 25 x 1 x 1, larger than a cell', world.set, world, "floor", 0, 0, 0, tile)
  check.fails("tile is a stack; give a tile", world.set, world, "floor", 0, 0, 0, check.box(1, 1, 1))
  check.fails("with a colon", world.set, "floor", 0, 0, 0)
  check.fails("draw in se.draw", world.draw, world, {})
  check.fails("the number of storeys is 17; it must be from 1 to 16", se.world.new, 1, 1, 17)
  check.fails('camera.zoom is the string "2"; give a finite number', se.camera.to_screen, { zoom = "2" }, 0, 0, 0)
end)

check.test("an object stays until it is removed", function()
  local world = se.world.new(1, 1, 1)
  for x = 1, 3 do
    world:add_object(check.box(1, 1, 1), x, 0, 0)
  end
  collectgarbage()
  local second = world:objects()[2]
  second:remove()
  world:add_object(check.box(1, 1, 1), 4, 0, 0)
  check.equal({ #world:objects(), (world:objects()[3]:position()) }, { 3, 4 })
  check.fails("was removed", second.position, second)
  check.fails("was removed", second.remove, second)
  local first = world:objects()[1]
  world:free()
  check.fails("world was freed", first.position, first)
end)

check.test("a rider follows its parent, and stays in place when it gets off", function()
  local world = se.world.new(1, 1, 1)
  local cart, rider = world:add_object(check.box(4, 4, 4), 100, 50, 2), world:add_object(check.box(1, 1, 1), 10, 0, 4)
  rider:set_parent(cart)
  cart:set_angle(math.pi / 2)
  cart:set_scale(2)
  assert(rawequal(rider:parent(), cart))
  check.near({ rider:world_position() }, { 100, 70, 10, math.pi / 2 })
  check.fails("cannot ride on itself", cart.set_parent, cart, rider)
  cart:remove()
  check.near({ rider:angle(), rider:scale(), rider:position() }, { math.pi / 2, 2, 100, 70, 10 })
end)

check.test("a door turns about its hinge", function()
  local door = se.world.new(1, 1, 1):add_object(check.box(20, 2, 4), 10, 1, 0)
  door:set_pivot(0, 1)
  door:set_angle(math.pi / 2)
  check.near({ door:world_position() }, { 0, 11, 0 })
end)

check.test("the camera's point is at the centre, and east is to the right", function()
  local camera = { x = 100, y = 40, z = 8, zoom = 2 }
  check.near({ se.camera.to_screen(camera, 110, 50, 11) }, { 340, 184 })
  check.near({ se.camera.to_world(camera, 70, 54, 11, 0, 0, 100, 100) }, { 110, 50 })
  check.near({ se.camera.to_screen({ yaw = math.pi / 2, view = "military" }, 10, 0, 0) }, { 320, 170 })
end)
